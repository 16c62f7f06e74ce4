import { type AnySQLiteColumn, integer, text } from "drizzle-orm/sqlite-core";

export const boolean = () => integer({ mode: "boolean" }).notNull();
export const json = <Shape>() => text({ mode: "json" }).$type<Shape>().notNull();
export const optionalJson = <Shape>() => text({ mode: "json" }).$type<Shape>();
export const word = <Word extends string>() => text().$type<Word>().notNull();
export const belongsTo = (owner: () => AnySQLiteColumn) => text().notNull().references(owner, { onDelete: "cascade" });
