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
  [
    "comments that are set apart",
    "run: make  #why\nprofile: a #why\ncheck: 1.10 # 2",
    { run: "make", profile: "a", check: "1.10" },
  ],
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

test.each([
  ["run: echo issue #12 fixed", 'YAML drops all from " #" on'],
  ["setup: paint #fff", 'YAML drops all from " #" on'],
  ["prompt: ## Steps", 'YAML drops all from " #" on'],
  ["prompt: Fix\n      #12 first", 'a "#" that begins a line'],
  ['run: echo "a # b"', "between a command's own quotes"],
  ["run: &>log make", 'begins with "&"'],
  ["run: !!make", 'drops a "!"'],
  ["dir: ~", 'write "~" with its quotes'],
  ["run: [ -f x ] && echo y", '"run" begins with "["'],
  ["run: { a; b; } > log", '"run" begins with "{"'],
  ["prompt: {{name}} is wrong", '"prompt" begins with "{"'],
  ["prompt: @ann asked", '"prompt" begins with "@"'],
  ["prompt: **Now** do it", '"prompt" begins with "*"'],
  ["run: | make", '"run" begins with "|"'],
  ['run: "$HOME/bin/x" --all', '"run" goes on after its closing quote'],
  ['run: "grep \\d"', "begins an escape"],
  ['prompt: "Do it', "never closed"],
  ["run:make", 'not "key: value"'],
  ["x: { run: echo $\u007bHOME} }", 'Put quotes around the value of "run"'],
  ["x: { run: echo #12 }", 'Put quotes around the value of "run"'],
  ["x: { run: [ -f x ] && y }", '"run" goes on after'],
  ["after: [a[0]]", "Put quotes around the item"],
])("%j gets one fault, on its line, that says what to quote", (line, advice) => {
  const text = `cards:\n  - key: a\n    ${line}\n  - key: b\n`;
  expect(() => read(text)).toThrow(/^plan.yaml:3 [^\n]*$/);
  expect(() => read(text)).toThrow(advice);
});

test.each([
  ["cards:\n  - key: a\n   run: x", /^plan.yaml:3 .*the key on line 2, indent it by 4 spaces.$/],
  ["cards:\n  - key: a\n     run: x", /^plan.yaml:3 .*the key on line 2, indent it by 4 spaces.$/],
  ["cards:\n  - key: a\n - key: b", /^plan.yaml:3 .*the "-" on line 2, indent it by 2 spaces.$/],
  ["title: a\n cards:\n  - run: a", /^plan.yaml:2 .*remove its indentation.$/],
  ["profiles:\n  a:\n    command: x\n   queue: y", /^plan.yaml:4 .*line 3, indent it by 4 spaces.$/],
  ["after:\n  - a\n   - b", /^plan.yaml:2 .*Line the items up/],
  ["checks:\n  lint: grep -c #x f", /^plan.yaml:2 .*drops all/],
  ['{"a": 1\n "b": 2}', /^plan.yaml:1 .*"," or a ":" is missing[^\n]*$/],
])("%j is told what to move or add", (text, advice) => {
  expect(() => read(text)).toThrow(advice);
});
