import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../lib/board/refusal";
import { readSource } from "../../lib/config/document/source";
import { editConfigText } from "../../lib/config/edit/edit";
import { parseConfig } from "../../lib/config/load";
import { planImport } from "../../lib/features/import-profiles";
import { editPlanText } from "../../lib/plan/edit-text";
import { faultsOf, sound } from "../support/plans";
import { HERMES, SUBAGENT } from "../support/profile-files";
import { serve } from "../support/server";

const COMMENTED = `// A plan.
{
  "$schema": "./plan.json", /* For
  the editor. */
  "Cards": [
    { "key": 1.10, "run": "echo http://a/*b*/,]", }, // First.
    { "key": "検証🔍", "run": "true", "after": 1.10, "estimate": "1,5h" },
  ],
}
`;
const CARDS = [
  { key: "1.10", run: "echo http://a/*b*/,]" },
  { key: "検証🔍", run: "true", after: ["1.10"], estimate: 5400 },
];

test("JSON may have comments and trailing commas, and its faults keep their lines", () => {
  expect(sound(COMMENTED).plan.cards).toEqual(CARDS);
  expect(sound(`${COMMENTED}// ${"long ".repeat(60_000)}`).plan.cards).toHaveLength(2);
  expect(faultsOf(COMMENTED.replace("1,5h", "soon"))).toEqual([expect.stringMatching(/^plan.yaml:7 {2}"estimate"/)]);
  expect(faultsOf(COMMENTED.replace('"true",', '"true"'))[0]).toMatch(/^plan.yaml:7 /);
  expect(readSource("{ url: http://a.example/b, }").value).toEqual({ url: "http://a.example/b" });
});

test("the API and a handoff file take them too", async () => {
  const server = await serve();
  for (const type of ["application/json", "application/yaml"]) {
    const init = {
      method: "POST",
      headers: { "Content-Type": type },
      body: Buffer.from(`\ufeff${COMMENTED}`, "utf16le"),
    };
    const { cards } = await (await server.fetch("/api/swarms?draft=true", init)).json();
    expect(cards.map(({ key }) => key)).toEqual(["1.10", "検証🔍"]);
  }
  const card = await server.runCard({ run: `echo '{ /* Why. */ "Summary": "Done.", }' > "$MUSTER_HANDOFF"` });
  expect(card.handoff.summary).toBe("Done.");
});

test("a number that is a name stays as written in JSON of any size, and other numbers stay numbers", () => {
  const text = '{"Key": 1.10, "after": [2.0, {"key": "a"}, 1e2], "estimate": 1.50, "prompt": "Not 1.10, this"}';
  for (const padding of ["", " ".repeat(300_000)]) {
    const { value } = readSource(text + padding);
    expect(value).toMatchObject({ Key: "1.10", estimate: 1.5, prompt: "Not 1.10, this" });
    expect(value.after[0]).toBe("2.0");
  }
});

test("the words in a body do not change how the API reads it", async () => {
  const server = await serve();
  const post = async (body) => (await server.fetch("/api/swarms?draft=true", { method: "POST", body })).json();
  for (const title of ["Plain", "From 1.10, on"]) {
    const { cards } = await post(`{"title": "${title}", "title": "Again", "cards": [{"key": 1e2, "run": "true"}]}`);
    expect(cards).toMatchObject([{ key: "1e2" }]);
    const refusal = await post(`title: ${title}\ncards: [{ run: a }]`);
    expect(refusal.detail).toContain("Send JSON, or YAML with Content-Type: application/yaml.");
  }
});

test("an edit keeps the comments of JSON", () => {
  const plan = editPlanText(COMMENTED, [{ card: "1.10", set: { priority: 2 } }]);
  expect(sound(plan).plan.cards).toEqual([{ ...CARDS[0], priority: 2 }, CARDS[1]]);
  expect(plan).toContain("// First.");
  const config = editConfigText('{\n  // Hot.\n  "limits": { "workers": 2 },\n}', [
    { path: ["limits", "tools"], value: 3 },
  ]);
  expect(parseConfig(config, "config.yaml").config).toEqual({ limits: { workers: 2, tools: 3 } });
  expect(config).toContain("// Hot.");
});

test.each([
  ["estimate: 1,5h", { estimate: 5400 }],
  ["estimate: 0,125", { estimate: 0.125 }],
  ["budget: { usd: 0,5, tokens: 2,000,000 }", { budget: { usd: 0.5, tokens: 2_000_000 } }],
  ["budget: { tokens: 500 000 }", { budget: { tokens: 500_000 } }],
  ['Attempts: "3"', { attempts: 3 }],
])("%s is read as meant, in a block and between braces", (line, meant) => {
  expect(sound(`cards:\n  - run: a\n    ${line}`).plan.cards).toEqual([{ run: "a", ...meant }]);
  expect(sound(`cards: [{ ${line}, run: a }]`).plan.cards).toEqual([{ run: "a", ...meant }]);
});

test.each(["estimate: 1,500", "timeout: 1,500h", "budget: { usd: 1,500 }", "budget: { tokens: 500.000 }"])(
  "%s is ambiguous",
  (line) => {
    expect(faultsOf(`cards:\n  - run: a\n    ${line}`)).toEqual([
      expect.stringMatching(/^plan.yaml:3 .*thousands or decimals/),
    ]);
  },
);

const CONFIG = `x-base: &base { model: local/a, timeout: "1,5m" }
Endpoints: { local: { api: OpenAI_Responses, url: "http://127.0.0.1:9", prices: { a: { input: 0,2, output: 1 } } } }
profiles:
  writer: { <<: *base, max_turns: "4", tools: read, fallback: [local/b], proxy: "http://p.example" }
`;

test("a config is read as a plan is", () => {
  expect(parseConfig(CONFIG, "config.yaml").config).toMatchObject({
    endpoints: { local: { api: "openai-responses", prices: { a: { input: 0.2 } } } },
    profiles: { writer: { timeout: 90, maxTurns: 4, tools: ["read"] } },
  });
});

const levels = Array.from({ length: 30 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
const BOMB = `\nx-0: &a0 [lol]\n${levels.join("\n")}\n`;
const DEEP = "[".repeat(20_000);
const PLAN =
  "x-a: &a { run: make }\nphases:\n  - mode: Parallel\n    cards:\n      - { <<: *a, key: 1 }\n      - { run: b, after: 1 }\n";

const toImport = (text) =>
  planImport([{ name: "file", text }], { text: "", path: "config.yaml" }, { allowCommands: true });
const READERS = [
  ["a plan", PLAN, sound],
  ["a JSON plan", COMMENTED, sound],
  ["a config", CONFIG, (text) => parseConfig(text, "config.yaml")],
  ["a Hermes config", HERMES, toImport],
  ["a subagent", SUBAGENT, toImport],
];

/** Anything may be refused, but an import must never be the cause of a fault in the config. */
function survives(read, text) {
  try {
    read(text);
  } catch (error) {
    if (!(error instanceof Refusal) || (read === toImport && /^config\.yaml|anchor, so/.test(error.message)))
      throw error;
  }
}

const piece = fc.oneof(
  fc.constantFrom(
    ..."{}[]:,#&*!|>'\"\n\t\r\0-/\ud800\ufeff",
    "<<: ",
    "*a",
    "null",
    "[]",
    "{}",
    "1e999",
    "-1",
    "__proto__",
    "constructor",
    "---\n",
    "/*",
    BOMB,
  ),
  fc.string({ unit: "binary", maxLength: 5 }),
);
const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(2), piece, fc.boolean()), { minLength: 1, maxLength: 4 });

/** Half of the changes swap whole words, since those get past the syntax and reach the meaning. */
function mutate(text, [at, cut, inserted, byWord]) {
  const parts = byWord ? text.split(/(?<=\W)(?=\w)|(?<=\w)(?=\W)/) : [...text];
  parts.splice(at % (parts.length + 1), cut, inserted);
  return parts.join("");
}

test.each(READERS)("no mutation of %s crashes its reader", (_, text, read) => {
  fc.assert(
    fc.property(mutations, (changes) => survives(read, changes.reduce(mutate, text))),
    { seed: 8, numRuns: 300 },
  );
});

test.each(READERS)("%s survives an alias bomb and endless nesting", (_, text, read) => {
  for (const harm of [BOMB, `\nx-deep: ${DEEP}\n`]) {
    expect(() => survives(read, text.replace("\n", `${harm}`))).not.toThrow();
    expect(() => read(`model: m${harm}`)).toThrow(Refusal);
  }
});
