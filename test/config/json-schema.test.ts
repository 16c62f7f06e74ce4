import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonSchemaOf } from "../../lib/config/json-schema";
import { installation } from "../../lib/system/installation";
import { say } from "../cli/say";
import { newUser, serve } from "../support/server";

const ajv = new Ajv({ allowUnionTypes: true, formats: { uri: true } });
const validators = { plan: ajv.compile(jsonSchemaOf("plan")), config: ajv.compile(jsonSchemaOf("config")) };
const errorsIn = (name, text) => (validators[name](parse(text)) ? [] : validators[name].errors);
const examples = (name, folder) =>
  readdirSync(join(installation.examples, folder))
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => [join(folder, file), name]);

test.each([...examples("plan", "."), ...examples("config", "configs")])(
  "examples/%s fits the %s schema",
  (file, name) => {
    expect(errorsIn(name, readFileSync(join(installation.examples, file), "utf8"))).toEqual([]);
  },
);

test("the usual short forms pass, and mistakes do not", () => {
  expect(
    errorsIn("plan", "$schema: a\nx-b: 1\ncards: [{ key: 1, run: a }, { run: b, after: 1, estimate: 5m }]"),
  ).toEqual([]);
  expect(errorsIn("config", "delegation: { model: null, fallback: null }\nprofiles: { a: { tools: read } }")).toEqual(
    [],
  );
  for (const text of ["card: []", "workers: 0", "phases: [{ mode: fast }]", "cards: [{ after: [[a]] }]"]) {
    expect(errorsIn("plan", text)).not.toEqual([]);
  }
});

test.each(["plan", "config"])("every key of the %s schema has a description", (name) => {
  const bare = [];
  JSON.stringify(jsonSchemaOf(name), (key, value) => {
    if (key === "properties") bare.push(...Object.keys(value).filter((each) => !value[each].description));
    return value;
  });
  expect(bare).toEqual([]);
});

test("the route needs no token, and agrees with the command", async () => {
  const server = await serve();
  const served = await (await fetch(`${server.url}/api/schemas/plan.json`)).json();
  expect(JSON.parse((await say(server.user, "schema", "plan")).stdout)).toEqual(served);
  expect((await fetch(`${server.url}/api/schemas/plans.json`)).status).toBe(404);
});

test("the config that init writes names a schema on this machine, and fits it", async () => {
  const user = newUser();
  rmSync(user.home.config);
  await say(user, "init");
  const text = readFileSync(user.home.config, "utf8");
  const address = new URL(/^# yaml-language-server: \$schema=(file:.*)/.exec(text)[1]);
  expect(JSON.parse(readFileSync(address, "utf8"))).toEqual(jsonSchemaOf("config"));
  expect(errorsIn("config", text)).toEqual([]);
});
