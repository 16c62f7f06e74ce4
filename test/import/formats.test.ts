import { expect, test } from "vitest";
import { BEADS, CHECKLIST, CSV, imported, issue, jsonLines, PLAN, SPEC_KIT, TASK_MASTER } from "./support";

const TEXTS = {
  beads: BEADS,
  "spec-kit": SPEC_KIT,
  markdown: CHECKLIST,
  "task-master": TASK_MASTER,
  csv: CSV,
  plan: PLAN,
};

test.each(Object.entries(TEXTS))("%s is detected, and reads the same with a BOM, CRLF or UTF-16", (name, text) => {
  const { format, plan } = imported(text);
  expect(format.name).toBe(name);
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const wide = Buffer.from(windows, "utf16le");
  for (const saved of [windows, wide, Buffer.from(wide).swap16()]) expect(imported(saved).plan).toEqual(plan);
});

test("spec-kit keeps its phases, parallel marks and the dependencies in its prose", () => {
  const { plan, phases, cards, after, said } = imported(SPEC_KIT);
  expect(plan.title).toBe("Search");
  expect(phases.map(({ name }) => name)).toEqual(["Phase 1: Setup", "Phase 3: Build"]);
  expect(after).toEqual({ T001: "", T002: "", T003: "", T004: "T002", T005: "T001 T002 T003 T004" });
  expect(cards[0].status).toBe("done");
  expect(cards[4].title).toContain("`rm -rf $(pwd)`");
  expect(cards.some(({ run, check }) => run ?? check)).toBe(false);
  for (const name of ["T099", "Phase 2: Nothing", "line 26"]) expect(said).toContain(name);
});

test("a checklist runs in order, and a nested item is a part of the one above it", () => {
  const { phases, after, warnings } = imported(CHECKLIST);
  expect(phases).toMatchObject([{ name: "Before" }, { name: "After", mode: "sequential" }]);
  expect(after).toEqual({
    "book-a-van": "",
    pack: "book-a-van plates книги",
    книги: "book-a-van",
    plates: "book-a-van книги",
    clean: "pack",
    "unpack-depends-on-pack": "pack",
    rest: "",
  });
  expect(warnings).toEqual([]);
});

test("Markdown reads the same with no-break spaces or a terminal's colours", () => {
  for (const text of [SPEC_KIT, CHECKLIST]) {
    expect(imported(text.replaceAll(" ", "\u00a0")).plan).toEqual(imported(text).plan);
    expect(imported(text.replace(/^.+$/gm, "\x1b[32m$&\x1b[0m")).plan).toEqual(imported(text).plan);
  }
});

test("Beads: a parent's blockers hold its children, and all that is lost is named", () => {
  const { cards, after, pasts, warnings } = imported(`${BEADS}\n<<<<<<< HEAD`);
  expect(after).toEqual({ schema: "", epic: "api schema ui", api: "schema", ui: "api schema", ship: "epic" });
  expect(cards).toMatchObject([{ priority: 2, status: "done" }, {}, { profile: "coder" }, { status: "done" }, {}]);
  expect(pasts.get("schema")).toMatchObject({ handoff: { summary: "Merged." }, comments: [{ text: "Green." }] });
  expect(warnings).toEqual(
    [
      /line 7/,
      /"related".*ui on schema/,
      /"waits-for".*ship on epic/,
      /"in_progress".*api/,
      /"tombstone": old/,
      /api depends on lost, which is not in the file/,
      /api depends on old, which was left out/,
      /"nobody".*ui/,
      /stay done.*ui \(after api\)/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("fields, priorities and prose that do not carry over are each summed up in one warning", () => {
  const labelled = ["a", "b"].map((id) => ({ ...issue(id), labels: ["ui"], owner: "", priority: 9 }));
  expect(imported(jsonLines([...labelled, { ...issue("c"), due_at: "2030-01-01" }])).warnings).toEqual([
    'These priorities are unknown, and were left out: a ("9") and b ("9").',
    "These fields have no place on a card, and were not read: labels (2 tasks) and due_at (1 task).",
  ]);
  const tasks = [{ id: 1, title: "A", subtasks: [{ id: 1, title: "B", complexity: 3 }] }];
  expect(imported(JSON.stringify({ tasks })).said).toContain("not read: complexity (1 task).");
  expect(imported("# Jobs\n\nMind the dog.\n\n- [ ] Dig\n  deep\n- Sow").said).toContain("on lines 3 and 7.");
});

test("of an issue's parents, one that is in the file is kept", () => {
  const { after, said } = imported(jsonLines([issue("a"), issue("b", "open", { "parent-child": "lost a" })]));
  expect([after.a, said]).toEqual(["b", expect.stringContaining("b on lost")]);
});

test("in a cycle, an edge that is only implied gives way to one that is written", () => {
  const child = issue("b", "open", { "parent-child": "a", blocks: "a" });
  const { after, said } = imported(jsonLines([issue("a"), child]));
  expect(after).toEqual({ a: "", b: "a" });
  expect(said).toContain("a no longer waits for b");
});

test("Task Master: subtasks, a repeated id, a cycle and the choice of tag", () => {
  const { after, cards, said, tags } = imported(TASK_MASTER);
  expect(after).toEqual({ 1: "", 2: "1 2.1 2.2 2.2-2", "2.1": "1", "2.2": "1 2.1", "2.2-2": "1" });
  expect(cards[1].prompt).toContain("Slowly.");
  for (const part of ["garden", '"Door". Its key is 2.2-2', '"cancelled": 2.3', "2.1 no longer waits for 2.2"]) {
    expect(said).toContain(part);
  }
  expect(tags).toEqual(["master", "garden"]);
  expect(imported(TASK_MASTER, { tag: "garden" }).cards).toMatchObject([{ key: "1", title: "Dig" }]);
  expect(() => imported(TASK_MASTER, { tag: "gardn" })).toThrow('Did you mean "garden"?');
});

test("a table reads the same with semicolons, decimal commas, a title, empty rows and other column names", () => {
  const { plan, cards, said } = imported(CSV);
  expect(cards).toMatchObject([
    { key: "1", profile: "coder", estimate: 5400, status: "done", phase: 0 },
    { title: "Build, then test", after: ["1"], phase: 1 },
    { title: "=SUM(A1) 日本語 🎉", after: ["1", "2"], estimate: 900 },
  ]);
  expect(said).toContain('"Colour"');
  const european = `Roadmap;;\n\nKEY;Summary;Stage;depends_on;Owner;Hours;State
1;Design;Plan;;coder;1,5;done\n;;;;;;\n2;Build, then test;Make;#1;;2;\n3;'=SUM(A1) 日本語 🎉;Make;Design, 2;;0,25;\n`;
  for (const text of [european, european.replaceAll(";", "\t")]) {
    expect(imported(text).plan).toEqual({ ...plan, title: "Roadmap" });
  }
});

test("a table may be fenced, end in a total, and spell a phase, a status or a number in several ways", () => {
  const untidy = CSV.replace("Make,1,,2", "MAKE.,１,,2E+00").replace("Done", "Ｄｏｎｅ").replace("Make", "make");
  const { cards, phases, said } = imported(`\`\`\`csv\n${untidy}Total,,,,,3.75\n\`\`\`\n`);
  expect(cards).toEqual(imported(CSV).cards);
  expect(phases).toHaveLength(2);
  expect(said).toContain('"Total 3.75"');
});

test("JSON may open with a comment, and a line of Beads may end in a comma", () => {
  expect(imported(`// Exported\n${TASK_MASTER}`).plan).toEqual(imported(TASK_MASTER).plan);
  expect(imported(`# Exported\n${BEADS.replace("}\n", ",}\n")}`).plan).toEqual(imported(BEADS).plan);
});

test("an edge against the order of phases, and an ambiguous number, are dropped by name", () => {
  const { after, cards, said } = imported('id,title,phase,after,estimate\na,A,One,b,"1,500"\nb,B,Two,,');
  expect(after).toEqual({ a: "", b: "" });
  expect(cards[0].estimate).toBeUndefined();
  expect(said).toContain('a depends on b, which is in the later phase "Two"');
  expect(said).toContain('a ("1,500")');
});

test("a Muster plan brings its commands only when they are allowed, and a named check always", () => {
  const { plan, cards, said } = imported(PLAN);
  expect(JSON.stringify(plan)).not.toMatch(/make|npm|curl/);
  expect(cards[0].check).toBe("tests");
  for (const part of ['setup "make"', 'a\'s run "npm run lint"', "b's check"]) expect(said).toContain(part);
  const allowed = imported(PLAN.replace("setup: make\n", ""), { allowCommands: true });
  expect(allowed.cards).toMatchObject([{ run: "npm run lint" }, { check: "curl example" }]);
});

test("a plan's own check is a command too, unless it names one of the config's", () => {
  const withCheck = (check) => `check: ${check}\ncards: [{ key: a, prompt: Do it. }]`;
  const { plan, said } = imported(withCheck("make all"));
  expect(plan.check).toBeUndefined();
  expect(said).toContain('the check "make all"');
  expect(imported(withCheck("tests")).plan.check).toBe("tests");
  expect(imported(withCheck("make all"), { allowCommands: true }).plan.check).toBe("make all");
});

test.each([
  ["", {}, "is empty"],
  ['{"format": "muster-archive", "swarms": [{"cards": []}]}', {}, "/api/archives"],
  ['{\n"a": 1,\n"b": [2, 3],\n"c": [4, 5],\n"d": [6, 7] }', {}, "no format that Muster imports"],
  ["Dear diary", {}, "no format that Muster imports"],
  [CHECKLIST, { format: "beads" }, "has no tasks"],
  [CHECKLIST, { format: "cvs" }, 'Did you mean "csv"?'],
  [CHECKLIST, { format: "hermes" }, "as a database"],
  ["id,status\n1,To do", {}, "no column of titles"],
  [CSV, { tag: "master" }, "has no tags"],
  ['title,id\nA,1\n"B,2\n', {}, "row 3"],
  ["cards:\n  - { titel: A }", {}, "file:2"],
])("a file that cannot be imported is refused with the cause (%#)", (text, choices, cause) => {
  expect(() => imported(text, choices)).toThrow(cause);
});

test("Markdown headings are read as CommonMark has them, but not those in front matter or a quotation", () => {
  const headings = "---\ntitle: x\n---\nJobs\n====\n> ## Note\n\nOne\n---\n- [ ] a\n\n## Q&amp;A \\#2 ##\n- [ ] b";
  const { plan, phases } = imported(`${headings}\n<details>\n## Later\n- [ ] c\n</details>`);
  expect([plan.title, ...phases.map(({ name }) => name)]).toEqual(["Jobs", "One", "Q&A #2", "Later"]);
  expect(imported(CHECKLIST.replace(/^/gm, "    ")).plan).toEqual(imported(CHECKLIST).plan);
});

test("code and comments hide their boxes wherever they fall in a long checklist", () => {
  const part = (n) => `- [ ] Task ${n}\n\n  \`\`\`\n  - [ ] no\n  \`\`\`\n<!--\n${"- [ ] no\n".repeat(n * 7)}-->\n`;
  const numbers = [...Array(30).keys(), 200, 201];
  const { cards } = imported(numbers.map(part).join(""));
  expect(cards.map(({ title }) => title)).toEqual(numbers.map((n) => `Task ${n}`));
});

test("a checklist may be nested to any depth", () => {
  const nest = Array.from({ length: 150 }, (_, n) => `${"  ".repeat(n)}- [ ] T${n} a`);
  expect(imported([...nest, `${"- ".repeat(20_000)}b`].join("\n")).after.T148).toBe("T149");
});
