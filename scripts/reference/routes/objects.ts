import { isDeepStrictEqual } from "node:util";
import type { JsonSchema } from "../../../lib/server/openapi";
import type { Field } from "../../../lib/server/reference/fields";
import { WRITTEN_OBJECTS } from "../../../lib/server/reference/objects";
import { fieldsIn, fieldTable } from "../fields";
import { type Block, heading, linkTo } from "../markdown";
import { linked, ROUTES } from "../prose";
import { objectHeading } from "../type-words";

/** Two objects with fewer fields in common may have them by chance. */
const FEWEST_SHARED = 5;

export function objects(schemas: Record<string, JsonSchema>): Block {
  const sorted = Object.entries(schemas).sort(([a], [b]) => a.localeCompare(b, "en"));
  return [
    heading(2, "Objects"),
    sorted.map(([name]) => linkTo(objectHeading(name), name)).join(", "),
    sorted.map(([name, schema]) => {
      const title = heading(3, objectHeading(name));
      const about = linked(schema.description ?? "", ROUTES);
      const page = WRITTEN_OBJECTS[name];
      if (page) return [title, `${about} [${page}.md](${page}.md) describes it.`];
      const { sentence, rest } = inheritance(fieldsIn(schema, false), schemas);
      return [title, `${about} ${sentence && `It has ${sentence}`}`.trim(), fieldTable(rest, ROUTES)];
    }),
  ];
}

/** Finds the largest named object whose fields are all among these, so that they need not be listed again. */
export function inheritance(fields: Field[], schemas: Record<string, JsonSchema>): { sentence: string; rest: Field[] } {
  const [base] = Object.entries(schemas)
    .filter(([name]) => !WRITTEN_OBJECTS[name])
    .map(([name, schema]) => ({ name, its: fieldsIn(schema, false) }))
    .filter(({ its }) => its.length >= FEWEST_SHARED && its.length < fields.length)
    .filter(({ its }) => its.every(({ name }) => fields.some((field) => field.name === name)))
    .sort((a, b) => b.its.length - a.its.length);
  if (!base) return { sentence: "", rest: fields };
  return {
    sentence: `the fields of ${linkTo(objectHeading(base.name), base.name)}, and these:`,
    rest: fields.filter((field) => !base.its.some((inherited) => isDeepStrictEqual(inherited, field))),
  };
}
