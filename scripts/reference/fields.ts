import type { JsonSchema } from "../../lib/server/openapi";
import { type Field, partsOf } from "../../lib/server/reference/fields";
import { code, table } from "./markdown";
import { linked } from "./prose";
import { typeInWords, valuesOf } from "./type-words";

/** A longer list of choices would crowd out the description, so it goes after that. */
const MOST_CHOICES_IN_TYPE = 3;

/** Fields with nothing to say beyond their names share a row with their neighbours of the same type. */
export function fieldTable(fields: Field[], from = ""): string {
  const rows: string[][] = [];
  for (const { name, schema, notes } of fields) {
    const choices = choicesIn(schema);
    const meaning = [
      ...notes,
      linked(schema.description ?? "", from),
      choices.length > MOST_CHOICES_IN_TYPE ? `Values: ${choices.join(", ")}.` : "",
    ];
    const row = [code(name), typeInWords(schema, MOST_CHOICES_IN_TYPE), meaning.filter(Boolean).join(" ")];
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

function choicesIn(schema: JsonSchema): string[] {
  return [...new Set([...valuesOf(schema).map(code), ...partsOf(schema).flatMap(choicesIn)])];
}
