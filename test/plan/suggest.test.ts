import { expect, test } from "vitest";
import { z } from "zod";
import { suggest } from "../../components/create/editor/suggest";
import { planSchema } from "../../lib/board/plan";
import { savedPlanDocumentSchema } from "../../lib/board/saved-plan";
import { contract } from "../../lib/contract";

const profiles = [{ name: "coder", description: "Writes code." }];

/** `|` is the cursor. */
function offers(marked, written = planSchema) {
  const schema = z.toJSONSchema(written, { io: "input", unrepresentable: "any" });
  const [before, after] = marked.split("|");
  return suggest(before + after, before.replace(/\w*$/, "").length, before.length, { schema, profiles });
}
const labels = (marked, schema) => offers(marked, schema).map(({ label }) => label);

test.each([
  ["|", "phases", "run"],
  ["title: A\nwo|\ncards: []", "workers", "title"],
  ["wo|: 3", "workers", "run"],
  ["phases:\n  - name: A\n    mo|", "mode", "name"],
  ["phases:\n  - cards:\n      - ru|", "run", "mode"],
  ["phases:\n  - cards:\n      - run: ls\n        |\n  - name: B", "after", "run"],
  ["cards:\n  - { run: ls, af| }", "after", "run"],
  ["cards:\n  - { run: ls, af|", "after", "run"],
  ["cards: [{ budget: { | } }]", "usd", "run"],
  ["cards:\n  - run: ls\nbu|", "board", "after"],
])("the keys at %j include %s, and not %s", (marked, wanted, unwanted) => {
  expect(labels(marked)).toContain(wanted);
  expect(labels(marked)).not.toContain(unwanted);
});

const CARDS = "cards:\n  - { key: api, title: The API }\n  - key: web\n  - key: ship\n";

test.each([
  ["workspace: |", ["dir", "scratch", "worktree"]],
  ["phases:\n  - mode: se|", ["parallel", "sequential"]],
  ["phases: [{ approve: | }]", ["true", "false"]],
  ["profile: c|", ["coder"]],
  ["cards:\n  - review: |", ["true", "false", "coder"]],
  ["cards:\n  - bestOf: [coder, |]", ["coder"]],
  [`${CARDS}    after: |`, ["api", "web"]],
  [`${CARDS}    after: [api, w|]`, ["api", "web"]],
  [`${CARDS}    after:\n      - |`, ["api", "web"]],
  ["title: wo|", []],
  ["budget: |", []],
  ["# wo|", []],
  ["cards:\n  - run: >\n      echo\n      ti|", []],
  ["cards:\n  - prompt: First this, ti|", []],
  ["cards:\n  - output: { profile: | }", []],
])("the values at %j are %j", (marked, values) => {
  expect(labels(marked)).toEqual(values);
});

test("keys, profiles and cards come with what they are", () => {
  expect(offers("go|")).toContainEqual({ label: "goal", kind: "key", description: expect.stringMatching(/^What the/) });
  expect(offers("profile: |")[0].description).toBe("Writes code.");
  expect(offers(`${CARDS}    after: |`)[0].description).toBe("The API");
});

test("a saved plan and an experiment have keys of their own", () => {
  expect(labels("inputs:\n  who:\n    de|", savedPlanDocumentSchema)).toEqual(["description", "default", "required"]);
  expect(labels("tr|", contract.startExperiment.document.schema)).toContain("trials");
});
