import { expect, test } from "vitest";
import { DETAILS } from "../../lib/cli/help/details";
import { examplesOf, pathOf } from "../../lib/cli/json-command";
import { createProgram } from "../../lib/cli/program";
import { operationNames } from "../../lib/contract";
import { TOOL_DETAILS } from "../../lib/mcp/details";
import { schemaOf } from "../../lib/mcp/schema";
import { TOOLS } from "../../lib/mcp/server";
import { holdsObjects } from "../../lib/server/reference/answer-fields";
import { describedDocument, schemaIn, topicsOf } from "../../lib/server/reference/document";
import { OBJECTS, WRITTEN_OBJECTS } from "../../lib/server/reference/objects";
import { TOPICS } from "../../lib/server/reference/topics";
import { READ, SET } from "../../lib/server/reference/variables";
import { fieldsIn } from "../../scripts/reference/fields";
import { anchorOf } from "../../scripts/reference/markdown";
import { commandsUnder } from "../../scripts/reference/prose";
import { filesUnder, read } from "./pages";

/** A description of one of these would only repeat its name. */
const SELF_EVIDENT =
  /^(id|key|title|name|status|kind|role|text|path|url|board|profile|warnings|at|\w+At|(swarm|card|run|phase|parent)Id)$/;

/* The compiler holds events, metrics, causes of waits and the home's paths to their descriptions. */

const commands = commandsUnder(createProgram());
const document = describedDocument();
const routes = topicsOf(document).flatMap((topic) => topic.routes);

const undescribed = (owner, schema = {}, isInput = true) =>
  fieldsIn(schema, isInput)
    .filter(({ schema }) => !schema.description && !holdsObjects(schema))
    .filter(({ name }) => isInput || !SELF_EVIDENT.test(name.split(".").at(-1)))
    .map(({ name }) => `${owner}.${name}`);

test("every command, argument and option is described, and every command has an example", () => {
  const lacking = commands.flatMap((command) =>
    [
      ...(command.description() ? [] : ["a description"]),
      ...(command.commands.length > 0 || examplesOf(command).length > 0 ? [] : ["an example"]),
      ...[...command.registeredArguments, ...command.options].flatMap((each) => (each.description ? [] : each.name())),
    ].map((what) => `${pathOf(command)}: ${what}`),
  );
  expect(lacking).toEqual([]);
  expect(commands.map(pathOf)).toEqual(expect.arrayContaining(Object.keys(DETAILS)));
});

test("every option that a command's details or examples name exists", () => {
  const flags = new Set(commands.flatMap(({ options }) => options.map(({ long }) => long)));
  const named = [JSON.stringify(DETAILS), ...commands.flatMap(examplesOf)].join(" ").match(/(?<![\w-])--[a-z][a-z-]*/g);
  expect(named.filter((flag) => !flags.has(flag))).toEqual([]);
});

test("every route is under one topic of lib/server/reference/topics", () => {
  expect(TOPICS.flatMap((topic) => Object.keys(topic.routes)).sort()).toEqual(
    [...operationNames, "streamEvents"].sort(),
  );
});

test("every input of a route is described, in the contract or in its topic's fields", () => {
  const lacking = routes.flatMap(({ operationId, parameters, requestBody, "x-document": isDocument }) => [
    ...parameters.flatMap(({ name, description }) => (description ? [] : `${operationId}.${name}`)),
    ...(isDocument ? [] : undescribed(operationId, schemaIn(requestBody))),
  ]);
  expect(lacking).toEqual([]);
});

test("every object and field of an answer is described, in the contract or in lib/server/reference", () => {
  const objects = Object.entries(document.components.schemas);
  expect(objects.flatMap(([name, { description }]) => (description ? [] : name))).toEqual([]);
  expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(Object.keys(OBJECTS)));
  expect([
    ...objects.flatMap(([name, schema]) => (WRITTEN_OBJECTS[name] ? [] : undescribed(name, schema, false))),
    ...routes.flatMap(({ operationId, responses }) =>
      undescribed(operationId, schemaIn(Object.values(responses)[0]), false),
    ),
  ]).toEqual([]);
});

test("every MCP tool is in the reference, with each of its inputs described", () => {
  const page = read("docs/reference/mcp-tools.md");
  expect(TOOLS.filter(({ name }) => !page.includes(`\n### ${name}\n`))).toEqual([]);
  expect(TOOLS.filter(({ name, description }) => typeof description !== "string" && !TOOL_DETAILS[name])).toEqual([]);
  expect(TOOLS.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(TOOL_DETAILS)));
  expect(TOOLS.flatMap(({ name, input }) => undescribed(name, schemaOf(input, true)))).toEqual([]);
});

test("every variable of Muster's own is described in lib/server/reference/variables.ts", () => {
  // A name that ends in an underscore is only a prefix.
  const used = filesUnder("lib", /(?<!variables)\.ts$/).flatMap(
    (file) => read(file).match(/\bMUSTER_[A-Z_]*[A-Z]\b/g) ?? [],
  );
  const described = [...READ, ...SET].flatMap(({ variables }) => Object.keys(variables).join(" ").split(" "));
  expect([...new Set(used)].filter((name) => !described.includes(name))).toEqual([]);
});

test.each(["commands", "routes", "mcp-tools"])("no two headings of %s.md have the same anchor", (page) => {
  const anchors = [...read(`docs/reference/${page}.md`).matchAll(/^#+ (.+)$/gm)].map(([, title]) => anchorOf(title));
  expect(anchors.filter((anchor, at) => anchors.indexOf(anchor) !== at)).toEqual([]);
});
