import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { eventTypeSchema } from "../../lib/board/event";
import { EVENTS, IN_EVERY_CHANGE } from "../../lib/board/event-descriptions";
import { groupBy } from "../../lib/board/lists";
import { filesUnder, ROOT, read } from "../docs/pages";

/* An event's `data` has no schema, so this asks the compiler for its fields at each place that makes an event. */

const files = filesUnder("lib", /\.ts$/)
  .filter((file) => /\bChange<|\.record\(|\.change(Card|Swarm)\(|editSwarm\(|reshape\(/.test(read(file)))
  .map((file) => join(ROOT, file));
const { options } = ts.parseJsonConfigFileContent(JSON.parse(read("tsconfig.json")), ts.sys, ROOT);
const program = ts.createProgram(files, options);
const checker = program.getTypeChecker();

const choicesAt = (node) => [checker.getTypeAtLocation(node)].flatMap((type) => (type.isUnion() ? type.types : type));

/** The types of event that an expression can be. */
const typesAt = (node) =>
  choicesAt(node).flatMap(({ value }) => (eventTypeSchema.options.includes(value) ? value : []));

/** The types and the data of the event that a node makes, if it makes one. */
function eventAt(node) {
  if (ts.isObjectLiteralExpression(node)) {
    const given = Object.fromEntries(node.properties.map((each) => [each.name?.text, each.initializer ?? each.name]));
    return given.next && given.type ? { types: typesAt(given.type), data: given.data } : undefined;
  }
  if (!ts.isCallExpression(node)) return;
  const called = node.expression.getText();
  const given = node.arguments;
  if (/^(tx|this)\.record$/.test(called) && given.length >= 3) return { types: typesAt(given[0]), data: given[3] };
  if (called === "tx.editSwarm") return { types: ["swarm.edited"], data: given[1] };
  if (called === "reshape") return { types: ["swarm.edited"], data: given[2] };
}

const nodesUnder = (node) => [node, ...node.getChildren().flatMap(nodesUnder)];

const made = files
  .flatMap((file) => nodesUnder(program.getSourceFile(file)))
  .flatMap((node) => eventAt(node) ?? [])
  .flatMap(({ types, data }) => {
    const fields = data ? choicesAt(data).flatMap((type) => type.getProperties().map(({ name }) => name)) : [];
    // A place that may be given any type is one of those that record a `Change`.
    if (types.length === eventTypeSchema.options.length) return { type: "any", fields };
    // Where one place makes several types, the compiler cannot tell which of them gets a field.
    const isOf = (type, field) => EVENTS[type].data?.includes(field);
    const mayHave = (type, field) => isOf(type, field) || !types.some((other) => isOf(other, field));
    return types.map((type) => ({ type, fields: fields.filter((field) => mayHave(type, field)) }));
  });
const places = groupBy(made, ({ type }) => type);

const sorted = (names) => [...new Set(names)].sort();
const fieldsOf = (type) => places.get(type)?.flatMap(({ fields }) => fields);

test.each(Object.entries(EVENTS))("%s is made, and has the fields that are described", (type, { data = [] }) => {
  const common = IN_EVERY_CHANGE[type.split(".")[0]] ?? [];
  expect(fieldsOf(type), "No code makes this event.").toBeDefined();
  expect(sorted([...common, ...data]), "Mend lib/board/event-descriptions.ts.").toEqual(
    sorted([...common, ...fieldsOf(type)]),
  );
});

test("recording a change adds the fields that are described", () => {
  expect(sorted(Object.values(IN_EVERY_CHANGE).flat())).toEqual(sorted(fieldsOf("any")));
});
