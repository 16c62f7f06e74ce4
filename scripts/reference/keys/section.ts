import { z } from "zod";
import { fieldTable } from "../fields";
import { type Block, blocks, code, heading, linkTo, list } from "../markdown";
import type { Page } from "../page";
import { jsonSchemaOfField, typeInWords } from "../type-words";

/*
 * A key's first line, its type and its bounds come from its schema. The longer details are written in this folder and not
 * in the schema, for two reasons. The browser loads the schemas with its first page, and the details quote constants of
 * layers that lib/board may not import.
 */

interface KeyNote {
  /** For a key whose description does not end with its default. */
  default?: string;
  /** For a key whose schema does not show its type or all of its bounds. */
  type?: string;
  details?: Block;
}

interface Section {
  title: string;
  /** The headings under it, for the table of contents. */
  entries: { title: string; label: string }[];
  /** The keys that it describes, each with its whole path. */
  paths: string[];
  text: string;
}

interface KeySection<Shape> {
  title: string;
  intro?: Block;
  /** What leads from the top of the document to these keys, such as "profiles.*.". */
  prefix?: string;
  schema: { shape: Shape };
  keys: { [Key in keyof Shape]?: KeyNote };
  /** More to say of a key, after its type and its default. */
  facts?(key: string): Block[];
}

export function keySection<Shape extends z.core.$ZodShape>(section: KeySection<Shape>): Section {
  const { title, intro, prefix = "", schema, keys, facts } = section;
  const described = Object.entries(keys).map(([key, note]: [string, KeyNote | undefined]) => {
    const field = schema.shape[key];
    if (!field) throw new Error(`The schema of "${title}" has no key "${key}". Remove its note.`);
    return { key, text: [heading(3, code(prefix + key)), describeKey(field, note ?? {}, facts?.(key) ?? [])] };
  });
  return {
    title,
    entries: described.map(({ key }) => ({ title: prefix + key, label: code(key) })),
    paths: described.map(({ key }) => prefix + key),
    text: blocks(heading(2, title), intro, ...described.map(({ text }) => text)),
  };
}

/** A section that explains something which no one key decides. */
export function topic(title: string, ...body: Block[]): Section {
  const text = blocks(heading(2, title), body);
  const entries = [...text.matchAll(/^### (.+)/gm)].map(([, label = ""]) => ({ title: label, label }));
  return { title, entries, paths: [], text };
}

interface SectionsPage extends Page {
  sections: Section[];
}

export function sectionsPage({ intro, ...page }: Omit<SectionsPage, "body"> & { intro: Block }): SectionsPage {
  const contents = list(
    page.sections.map(({ title, entries }) => {
      const links = entries.map((entry) => linkTo(entry.title, entry.label)).join(", ");
      return `**${linkTo(title)}**${links && `: ${links}`}`;
    }),
  );
  return { ...page, body: () => [intro, contents, page.sections.map(({ text }) => text)] };
}

/** One row for each field of a format. A meaning that is given here takes the place of the schema's description. */
export function shapeTable<Shape extends z.core.$ZodShape>(
  { shape }: { shape: Shape },
  meanings: { [Key in keyof Shape]?: string },
): string {
  const fields = Object.entries(shape).map(([key, field]) => {
    const schema = jsonSchemaOfField(field);
    const description = meanings[key] ?? schema.description;
    if (!description) throw new Error(`The field "${key}" has no description. Give it one.`);
    return { name: key, schema: { ...schema, description }, notes: [] };
  });
  return fieldTable(fields);
}

/** A default of one word is a value that could be written, unless it is one of these. */
const LITERAL = /^(?!(?:all|any|none)$)\S+$/;

function describeKey(field: z.core.$ZodType, note: KeyNote, more: Block[]): Block {
  const schema = jsonSchemaOfField(field);
  const [summary, stated] = (schema.description ?? "").split(/ Default: (.*)\.$/);
  const usual = note.default ?? stated?.replace(LITERAL, code);
  const facts = [
    `**Type:** ${note.type ?? typeInWords(schema)}.`,
    !(field instanceof z.ZodOptional) && "**Required.**",
    usual && `**Default:** ${usual}.`,
    ...more,
  ];
  return [summary, facts.filter(Boolean).join(" "), note.details];
}
