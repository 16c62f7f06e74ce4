import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPlanFile } from "../../lib/cli/run/plan-file";
import { loadConfig } from "../../lib/config/load";
import { policyOf } from "../../lib/config/policy";
import { installation } from "../../lib/system/installation";
import { faultsOf, sound } from "../support/plans";
import { tempDir } from "../support/temp";

const TEXT = "title: Café\ncards:\n  - key: a\n    run: |\n      echo one\n      echo two\n";
const PLAN = { title: "Café", cards: [{ key: "a", run: "echo one\necho two\n" }] };

function saved(bytes) {
  const file = join(tempDir(), "plan.yaml");
  writeFileSync(file, bytes);
  return readPlanFile(file);
}

test.each([
  ["a byte-order mark", `\ufeff${TEXT}`],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["CR", TEXT.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["Windows-1252", Buffer.from(TEXT, "latin1")],
  ["JSON and tabs", JSON.stringify(PLAN, null, "\t")],
  ["keys in another case", TEXT.replace("cards", "Cards").replace("run", "RUN")],
])("a file saved with %s is the same plan", async (_, bytes) => {
  expect(sound((await saved(bytes)).value).plan).toEqual(PLAN);
});

test.each([
  ["is not text", "PK\x03\x04\x14\0\0\0\b\0"],
  ["is empty", "# Nothing yet.\n"],
])("a file is refused with: %s", async (message, bytes) => {
  await expect(saved(bytes)).rejects.toThrow(message);
});

test("values are read as they were meant", () => {
  const { plan } = sound(`phases:
  - { approve: yes, on_failure: Continue, workers: "2", cards: [{ key: 1.10, title: True, run: true, timeout: 1h 30m }] }
  - { cards: [{ key: 007, run: "true", after: 1.10 }] }`);
  expect(plan.phases).toEqual([
    {
      approve: true,
      onFailure: "continue",
      workers: 2,
      cards: [{ key: "1.10", title: "True", run: "true", timeout: 5400 }],
    },
    { cards: [{ key: "007", run: "true", after: ["1.10"] }] },
  ]);
});

test("anchors and merges work, and a fault in one is found where it is written", () => {
  const text = "x-base: &base { run: make, attempts: 3 }\ncards:\n  - { <<: *base, key: a, attempts: 1 }\n  - *base";
  expect(sound(text).plan.cards).toEqual([
    { key: "a", run: "make", attempts: 1 },
    { run: "make", attempts: 3 },
  ]);
  expect(faultsOf(text.replace("3", "0"))).toEqual([expect.stringMatching(/^plan.yaml:1 {2}"attempts"/)]);
});

test.each([
  ['plan.yaml:2  YAML drops a "!"', "cards:\n  - run: ! grep TODO notes.md"],
  ['this list. If it begins with "["', "cards:\n  - run: [ -f x ]"],
  ["plan.yaml:3  This key is already set", "cards:\n  - run: a\n    run: b"],
  ['plan.yaml:2  A value with ": " in it needs quotes', "cards:\n  - run: echo note: this"],
  ["plan.yaml:2  YAML is indented with spaces", "cards:\n\t- run: a"],
  ["plan.yaml:2  No anchor &.sh comes before *.sh", "cards:\n  - run: *.sh"],
  ["plan.yaml:1  *a is inside the value that it names", "cards: &a [*a]"],
])("a typo in YAML is refused with: %s", (message, text) => {
  expect(faultsOf(text)).toEqual([expect.stringContaining(message)]);
});

test.each(readdirSync(installation.examples).filter((name) => name.endsWith(".yaml")))(
  "examples/%s is sound",
  async (name) => {
    const { value, base } = await readPlanFile(join(installation.examples, name));
    const { config } = loadConfig(join(installation.examples, "configs", "subscription.yaml"));
    expect(sound(value, { base, cwd: base, config, policy: policyOf(config) }).cards).not.toEqual([]);
  },
);
