import { html } from "hono/html";
import type { Passage } from "../../board/prose";
import type { JsonSchema } from "../openapi";

/** Whatever is put into hono's `html` template is escaped, unless it came out of one. */
export type Markup = ReturnType<typeof html> | string;

export interface Field {
  name: string;
  schema: JsonSchema;
  /** Such as "required" or "header". */
  notes: string[];
}

/** Descriptions mark names with backticks. */
export function prose(text = ""): Markup[] {
  return text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

export function passage(given: Passage): Markup {
  if (typeof given === "string") return html`<p>${prose(given)}</p>`;
  if (Array.isArray(given)) return html`<ul>${given.map((item) => html`<li>${prose(item)}</li>`)}</ul>`;
  const rows = given.rows.map(([term, text]) => html`<dt>${prose(term)}</dt><dd>${prose(text)}</dd>`);
  return html`<dl><dt><b>${given.header[0]}</b></dt><dd><b>${given.header[1]}</b></dd>${rows}</dl>`;
}

export function fieldList(fields: Field[], isInput: boolean): Markup {
  if (fields.length === 0) return "";
  const rows = fields.map(
    ({ name, schema, notes }) => html`<dt><code>${name}</code>${notes.map((note) => html` <small>${note}</small>`)}</dt>
      <dd><span class="type">${typeOf(schema)}</span> ${prose(schema.description)}${fieldList(fieldsOf(schema, isInput), isInput)}</dd>`,
  );
  return html`<dl>${rows}</dl>`;
}

/** The fields of an object, or of the objects in a list or a choice. A named schema is linked to instead. */
export function fieldsOf(schema: JsonSchema, isInput: boolean): Field[] {
  const own = Object.entries(schema.properties ?? {}).map(([name, field]) => {
    const required = schema.required?.includes(name) ?? false;
    // Most inputs are optional and most outputs are always there, so only the exceptions are noted.
    return { name, schema: asSchema(field), notes: required === isInput ? [isInput ? "required" : "optional"] : [] };
  });
  return [...own, ...partsOf(schema).flatMap((part) => fieldsOf(part, isInput))];
}

export function typeOf(schema: JsonSchema): Markup {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#${name}">${name}</a>`;
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const choices = choicesOf(schema);
  if (choices.length > 0) return html`${choices.map((choice, index) => html`${index > 0 && " | "}${typeOf(choice)}`)}`;
  if (schema.items) return html`list of ${typeOf(asSchema(schema.items))}`;
  return [schema.type ?? "any"].flat().join(" | ");
}

/** The choices of a union, or the items of a list. */
export function partsOf(schema: JsonSchema): JsonSchema[] {
  return [...choicesOf(schema), ...(schema.items ? [asSchema(schema.items)] : [])];
}

export function choicesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf ?? schema.oneOf ?? [];
}

/** JSON Schema lets `true` stand for any value. */
function asSchema(given: unknown): JsonSchema {
  return typeof given === "object" ? (given as JsonSchema) : {};
}
