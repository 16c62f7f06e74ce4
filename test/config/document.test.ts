import { expect, test } from "vitest";
import { readSource } from "../../lib/config/document/source";

const read = (text) => readSource(text, "plan.yaml").value;

test.each([
  ["YAML in a Markdown fence", "\n```yaml\r\ntitle: A\r\n```\r\n", { title: "A" }],
  ["JSON in a Markdown fence", '```\n{"title": "A"}\n```', { title: "A" }],
  ["a fence within a prompt", "prompt: |\n  ```\n  a\n  ```\n", { prompt: "```\na\n```\n" }],
  [
    "names that look like numbers",
    "dir: 2024.10\nacp: [a, 1.10]\n007: 1",
    { dir: "2024.10", acp: ["a", "1.10"], "007": 1 },
  ],
  ["comments", "title: A # why\nworkers: 2 #why\nrun: echo 'a' #why", { title: "A", workers: 2, run: "echo 'a'" }],
  ["a # between quotes", 'title: "Fix #42" #why\nprompt: Use C#.', { title: "Fix #42", prompt: "Use C#." }],
  ["// and no-break spaces in text", "a: |\n  // b\n  \u00a0c\nd: e:\u00a0f", { a: "// b\n\u00a0c\n", d: "e:\u00a0f" }],
])("%s: read as meant", (_, text, value) => {
  expect(read(text)).toEqual(value);
});

test.each([
  ['2  YAML drops all from " #" on', "cards:\n  - prompt: Fix issue #42 and test it."],
  ['1  YAML drops all from " #" on', "prompt: #42 is broken.\ntitle: Fix it"],
  ['1  YAML drops all from " #" on', 'run: git commit -m "Fix #42"'],
  ["2  Between { and }, a comma ends a value", "cards:\n  - { prompt: Compare Redis, Postgres and SQS. }"],
  ["1  This line has a no-break space", "title:\u00a0A\nworkers: 2"],
  ["4  This line has a no-break space", "a: |\n  \u00a0b\nprofiles:\n\u00a0\u00a0writer: {}"],
  ["2  This line has a no-break space", "after:\n  -\u00a0a"],
  ['1  A comment starts with "#"', "// Exported.\ntitle: A"],
  ['3  A comment starts with "#"', '{\n  "title": "A",\n  // Why.\n  workers: 2\n}'],
  ["3  This key is already set", "```yaml\na: 1\na: 2\n```"],
])("refused at line %s", (message, text) => {
  expect(() => read(text)).toThrow(`plan.yaml:${message}`);
});
