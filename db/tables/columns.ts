import { type AnySQLiteColumn, customType, integer, type ReferenceConfig, text } from "drizzle-orm/sqlite-core";

export const boolean = () => integer({ mode: "boolean" }).notNull();
export const json = <Shape>() => text({ mode: "json" }).$type<Shape>().notNull();
export const optionalJson = <Shape>() => text({ mode: "json" }).$type<Shape>();
export const word = <Word extends string>() => text().$type<Word>().notNull();
export const refersTo = (other: () => AnySQLiteColumn, actions?: ReferenceConfig["actions"]) =>
  text().notNull().references(other, actions);
export const belongsTo = (owner: () => AnySQLiteColumn) => refersTo(owner, { onDelete: "cascade" });

/** An object as JSON, without the fields that are null, or an empty list, as they are in `blank`. */
export const sparseJson = <Shape extends Record<string, unknown>>(blank: Shape) =>
  customType<{ data: Shape; driverData: string }>({
    dataType: () => "text",
    toDriver: (whole) => JSON.stringify(withoutBlanks(whole, blank)),
    fromDriver: (text) => Object.assign({ ...blank }, JSON.parse(text)),
  })().notNull();

function withoutBlanks(whole: Record<string, unknown>, blank: Record<string, unknown>): Record<string, unknown> {
  const rest: Record<string, unknown> = {};
  for (const key in whole) {
    const value = whole[key];
    if (value === null ? blank[key] !== null : !(isEmptyList(value) && isEmptyList(blank[key]))) rest[key] = value;
  }
  return rest;
}

const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;
