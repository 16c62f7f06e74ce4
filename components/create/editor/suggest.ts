import { type Document, isMap, isPair, isScalar, parseDocument, visit } from "yaml";
import type { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Suggestion {
  label: string;
  kind: "key" | "value";
  description?: string;
}

export interface Vocabulary {
  schema: JsonSchema;
  profiles: { name: string | null; description: string | null }[];
}

/** Stands in for the word being typed, so that the parser can say where in the plan that is. */
const MARK = "\uE000";
const BEFORE_A_KEY = /(^\s*(- +)*|[{,]\s*)$/;
const TAKE_PROFILES = ["profile", "review", "bestOf"];
const TAKE_CARDS = ["after", "peers"];

/** What may stand in place of the text from `from` to `to`. */
export function suggest(text: string, from: number, to: number, vocabulary: Vocabulary): Suggestion[] {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  if (BEFORE_A_KEY.test(before.slice(before.lastIndexOf("\n") + 1))) {
    const keys = keysAt(parseDocument(before + MARK + (after.startsWith(":") ? "" : ": ") + after), vocabulary);
    if (keys) return keys;
  }
  return valuesAt(parseDocument(before + MARK + after), vocabulary);
}

/** Nothing if no keys belong there, as in a list of names. */
function keysAt(document: Document, { schema }: Vocabulary): Suggestion[] | undefined {
  const spot = findMark(document);
  const forms = spot ? formsAt(schema, spot.keys.slice(0, -1)) : [];
  const properties = forms.flatMap((form) => Object.entries(form.properties ?? {}));
  if (properties.length === 0) return undefined;
  return properties
    .filter(([key]) => !spot?.holder?.has(key))
    .map(([label, property]) => ({ label, kind: "key", description: Object(property).description }));
}

function valuesAt(document: Document, { schema, profiles }: Vocabulary): Suggestion[] {
  const spot = findMark(document);
  const forms = spot ? formsAt(schema, spot.keys) : [];
  const key = spot?.keys.at(-1) ?? "";
  if (forms.length === 0) return [];
  const words = forms.flatMap((form) => form.enum ?? (form.type === "boolean" ? [true, false] : []));
  const others = TAKE_CARDS.includes(key)
    ? cardsIn(document).filter(({ label }) => label !== spot?.holder?.get("key"))
    : [];
  const named = TAKE_PROFILES.includes(key) ? profiles : [];
  return [
    ...words.map((word) => ({ label: String(word) })),
    ...named.flatMap(({ name, description }) => (name ? { label: name, description: description ?? undefined } : [])),
    ...others,
  ].map((value) => ({ ...value, kind: "value" }));
}

/** The keys that lead to the mark, and the innermost mapping around it. */
function findMark(document: Document) {
  let ancestors: readonly unknown[] | undefined;
  visit(document, {
    Scalar(_, { value }, path) {
      if (value !== MARK) return;
      ancestors = path;
      return visit.BREAK;
    },
  });
  return ancestors && { keys: keysAmong(ancestors), holder: ancestors.findLast(isMap) };
}

function keysAmong(ancestors: readonly unknown[]): string[] {
  return ancestors.filter(isPair).map(({ key }) => String(isScalar(key) ? key.value : key));
}

function cardsIn(document: Document): Omit<Suggestion, "kind">[] {
  const cards: Omit<Suggestion, "kind">[] = [];
  visit(document, {
    Map(_, card, path) {
      const [key, title] = [card.get("key"), card.get("title")];
      if (key && keysAmong(path).at(-1) === "cards") cards.push({ label: String(key), description: title?.toString() });
    },
  });
  return cards;
}

function formsAt(schema: JsonSchema, keys: string[]): JsonSchema[] {
  const within = (forms: JsonSchema[], key: string) =>
    forms.flatMap(({ properties, additionalProperties }) => formsOf(properties?.[key] ?? additionalProperties, schema));
  return keys.reduce(within, formsOf(schema, schema));
}

/** Every form that a value may take. A list counts as its items, since one item may be written without the list. */
function formsOf(schema: JsonSchema["items"], root: JsonSchema): JsonSchema[] {
  if (Array.isArray(schema)) return schema.flatMap((each) => formsOf(each, root));
  if (typeof schema !== "object" || Object.keys(schema).length === 0) return [];
  const { $ref, anyOf, oneOf, items } = schema;
  const inner = $ref ? root.$defs?.[$ref.replace("#/$defs/", "")] : (anyOf ?? oneOf ?? items);
  return inner ? formsOf(inner, root) : [schema];
}
