import type { JsonSchema } from "../../lib/server/openapi";
import { choicesOf, type Field, partsOf } from "../../lib/server/reference/fields";
import { code, linkTo, table } from "./markdown";
import { linked } from "./prose";

export const objectHeading = (name: string): string => `${name} object`;
export const nameOf = ({ $ref }: JsonSchema): string | undefined => $ref?.split("/").at(-1);

/** A longer list of choices would crowd out the description, so it goes after that. */
const MOST_CHOICES_IN_TYPE = 3;

/** Fields with nothing to say beyond their names share a row with their neighbours of the same type. */
export function fieldTable(fields: Field[], from: string): string {
  const rows: string[][] = [];
  for (const { name, schema, notes } of fields) {
    const choices = valuesOf(schema);
    const meaning = [
      ...notes,
      linked(schema.description ?? "", from),
      choices.length > MOST_CHOICES_IN_TYPE ? `Values: ${choices.join(", ")}.` : "",
    ];
    const row = [code(name), typeOf(schema), meaning.filter(Boolean).join(" ")];
    const last = rows.at(-1);
    if (last && !last[2] && !row[2] && last[1] === row[1]) last[0] += `, ${row[0]}`;
    else rows.push(row);
  }
  return table(["Field", "Type", "Meaning"], rows);
}

/** An object's fields, each followed by those inside it, as in `git.branch`. A named schema is not entered. */
export function fieldsIn(schema: JsonSchema, isInput: boolean, prefix = ""): Field[] {
  const own = Object.entries(schema.properties ?? {}).flatMap(([key, value]) => {
    const field = typeof value === "object" ? value : {};
    const isRequired = schema.required?.includes(key) ?? false;
    const notes = isRequired === isInput ? [isInput ? "Required." : "May be absent."] : [];
    return [{ name: prefix + key, schema: field, notes }, ...fieldsIn(field, isInput, `${prefix}${key}.`)];
  });
  const all = [...own, ...partsOf(schema).flatMap((part) => fieldsIn(part, isInput, prefix))];
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}

export function typeOf(schema: JsonSchema): string {
  const name = nameOf(schema);
  if (name) return linkTo(objectHeading(name), name);
  if (choicesOf(schema).length > 0) return [...new Set(choicesOf(schema).map(typeOf))].join(" or ");
  const [item] = partsOf(schema);
  if (item) return `list of ${typeOf(item)}`;
  const values = valuesOf(schema);
  if (values.length > 0 && values.length <= MOST_CHOICES_IN_TYPE) return values.join(" or ");
  return [schema.type ?? "any"].flat().join(" or ");
}

function valuesOf(schema: JsonSchema): string[] {
  const own = schema.const === undefined ? (schema.enum ?? []) : [schema.const];
  return [...new Set([...own.map((value) => code(String(value))), ...partsOf(schema).flatMap(valuesOf)])];
}
