import { type AnySQLiteColumn, integer, type ReferenceConfig, text } from "drizzle-orm/sqlite-core";

export const boolean = () => integer({ mode: "boolean" }).notNull();
export const json = <Shape>() => text({ mode: "json" }).$type<Shape>().notNull();
export const optionalJson = <Shape>() => text({ mode: "json" }).$type<Shape>();
export const word = <Word extends string>() => text().$type<Word>().notNull();
export const refersTo = (other: () => AnySQLiteColumn, actions?: ReferenceConfig["actions"]) =>
  text().notNull().references(other, actions);
export const belongsTo = (owner: () => AnySQLiteColumn) => refersTo(owner, { onDelete: "cascade" });
