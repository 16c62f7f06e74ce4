import { describe, expect, test } from "vitest";
import { configSchema } from "../../lib/board/config";
import { experimentSchema } from "../../lib/board/experiment";
import { projectSchema } from "../../lib/board/project";
import { savedPlanDocumentSchema } from "../../lib/board/saved-plan";
import { KEY_PAGES } from "../../scripts/reference/keys";
import { anchorOf } from "../../scripts/reference/markdown";
import { render } from "../../scripts/reference/page";
import { jsonSchemaOfField, typeInWords } from "../../scripts/reference/type-words";

/** Each key of a schema, at any depth, with its path as the reference writes it. */
function keysOf({ properties = {}, items, additionalProperties: values, anyOf = [] }, path = "") {
  return [
    ...Object.entries(properties).flatMap(([key, field]) => {
      const own = path ? `${path}.${key}` : key;
      return [{ path: own, field }, ...keysOf(field, own)];
    }),
    ...(items ? keysOf(items, `${path}[]`) : []),
    ...(values ? keysOf(values, `${path}.*`) : []),
    ...anyOf.flatMap((choice) => keysOf(choice, path)),
  ];
}

/** The reference describes these in one place, and links there from each other place where they may stand. */
const SHARED = {
  "plan.md": /(^|\.)(budget|sandbox|delegation)\.|^phases\[]\.cards\[]\./,
  "config.md": /^defaults\.|^profiles\.\*\.(budget|sandbox|delegation)\./,
  "project.md": /^profiles\.\*\./,
};

const DOCUMENTS = {
  "plan.md": [savedPlanDocumentSchema, experimentSchema],
  "config.md": [configSchema],
  "project.md": [projectSchema],
};

describe.each(Object.entries(DOCUMENTS))("the keys of %s", (file, schemas) => {
  const keys = schemas.flatMap((schema) => keysOf(jsonSchemaOfField(schema)));

  test("each has a description that is a whole sentence", () => {
    expect(keys.length).toBeGreaterThan(10);
    expect(keys.filter(({ field }) => !/^\S.*\.$/.test(field.description ?? "")).map(({ path }) => path)).toEqual([]);
  });

  test("each is on the page exactly once", () => {
    const { sections } = KEY_PAGES.find((page) => page.file === file);
    const described = sections.flatMap(({ paths }) => paths).map((path) => path.replace("experiment: ", ""));
    const wanted = keys.map(({ path }) => path).filter((path) => !SHARED[file].test(path));
    expect(described.sort(), "Give each new key a note in scripts/reference/keys.").toEqual(wanted.sort());
  });
});

test.each(KEY_PAGES)(
  "no two headings of $file share an anchor, so every link reaches the one that it means",
  (page) => {
    const anchors = [...render(page).matchAll(/^#+ (.+)/gm)].map(([, title]) => anchorOf(title));
    expect(anchors.filter((anchor, index) => anchors.indexOf(anchor) < index)).toEqual([]);
  },
);

test.each([
  ["limits.workers", "whole number, 1 or more"],
  ["limits.freeDisk", "size"],
  ["defaults.timeout", "duration"],
  ["defaults.permissions", "`ask`, `edits` or `all`"],
  ["defaults.model", "string of up to 200 characters"],
  ["publicUrl", "web address"],
])("the type of %s is read from its schema as %s", (wanted, words) => {
  const { field } = keysOf(jsonSchemaOfField(configSchema)).find(({ path }) => path === wanted);
  expect(typeInWords(field)).toBe(words);
});

test("only the keys that a schema insists on are marked as required", () => {
  const entries = render(KEY_PAGES.find(({ file }) => file === "config.md")).split(/^### /m);
  expect(entries.filter((entry) => entry.includes("**Required.**")).map((entry) => entry.split("`")[1])).toEqual([
    "endpoints.*.prices.*.input",
    "endpoints.*.prices.*.output",
    "temporal.address",
  ]);
});
