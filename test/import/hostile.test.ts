import fc from "fast-check";
import { expect, test } from "vitest";
import { SIZES } from "../../lib/board/limits";
import { Refusal } from "../../lib/board/refusal";
import { tempDir } from "../support/temp";
import { BEADS, CHECKLIST, CSV, hermesBoard, imported, issue, jsonLines, PLAN, SPEC_KIT, TASK_MASTER } from "./support";

const SEEDED = { seed: 8, numRuns: 250 };
const SPLINTERS = [
  '"',
  "\n",
  "\0",
  "[",
  "{",
  ",",
  "null",
  "-1",
  "1e999",
  "__proto__",
  "- [ ] ",
  "## ",
  "```",
  "\t",
  "🎉",
];
const range = (length) => Array.from({ length }, (_, index) => index);

const mutations = fc.array(
  fc.record({
    at: fc.noBias(fc.nat()),
    cut: fc.nat(12),
    put: fc.oneof(fc.constantFrom(...SPLINTERS), fc.string(), fc.noBias(fc.nat())),
  }),
  { minLength: 1, maxLength: 4 },
);

/** A number copies a stretch from elsewhere in the file. `inPlace` keeps a database's pages where they are. */
function mutate(original, edits, inPlace) {
  return edits.reduce((bytes, { at, cut, put }) => {
    const start = at % bytes.length;
    const added = typeof put === "string" ? Buffer.from(put) : bytes.subarray(put % bytes.length).subarray(0, 40);
    return Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + (inPlace ? added.length : cut))]);
  }, Buffer.from(original));
}

function expectSoundOrRefused(original, inPlace = false) {
  let sound = 0;
  const property = fc.property(mutations, (edits) => {
    try {
      imported(mutate(original, edits, inPlace));
      sound++;
    } catch (error) {
      // The check that `imported` adds is the only one that names a place in the converted plan.
      if (!(error instanceof Refusal) || error.message.includes("phases[")) throw error;
    }
  });
  fc.assert(property, SEEDED);
  expect(sound).toBeGreaterThan(0);
}

test.each(Object.entries({ BEADS, SPEC_KIT, CHECKLIST, TASK_MASTER, CSV, PLAN }))(
  "%s, however mutated, gives a sound plan or a refusal",
  (_, text) => expectSoundOrRefused(text),
);

test("a database, however mutated, gives a sound plan or a refusal", () => {
  const db = hermesBoard(tempDir());
  db.exec("pragma journal_mode = delete; pragma page_size = 512; vacuum");
  expectSoundOrRefused(db.serialize(), true);
});

test("any graph becomes a sound plan, in which each written edge is kept or named", () => {
  const id = fc.nat(7);
  const row = fc.record({ after: fc.array(id, { maxLength: 3 }), parent: fc.option(id), phase: fc.nat(1) });
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 7 }), (rows) => {
    const lines = rows.map(({ after, parent, phase }, key) => [key, "Task", after.join(";"), parent, phase].join());
    const { after, said } = imported(["id,title,after,parent,phase", ...lines].join("\n"));
    for (const [key, row] of rows.entries()) {
      for (const other of row.after.filter((each) => !after[key].includes(each))) {
        expect(said).toMatch(new RegExp(`${key} (depends on|no longer waits for) (${other}|itself)`));
      }
    }
  });
  fc.assert(property, SEEDED);
});

test("a chain, a nest and a ring of 20,000 do not overflow the stack", () => {
  const linked = (type, next) => jsonLines(range(20_000).map((n) => issue(`n${n}`, "open", { [type]: `n${next(n)}` })));
  expect(imported(linked("blocks", (n) => n + 1)).after.n0).toBe("n1");
  expect(imported(linked("parent-child", (n) => n - 1)).after.n0).toBe("n1");
  expect(imported(linked("blocks", (n) => (n + 1) % 20_000)).warnings).toEqual([expect.stringContaining("is a cycle")]);
  const deep = "[".repeat(20_000) + "]".repeat(20_000);
  expect(imported(`{"tasks": [{"id": 1, "title": "A", "details": ${deep}}]}`).cards).toHaveLength(1);
  expect(() => imported(`cards: ${deep}`)).toThrow(Refusal);
});

test.each([
  ["64 MB", () => Buffer.alloc(SIZES.importBytes + 1)],
  ["100,000 tasks", () => "- [ ] a\n".repeat(100_001)],
  ["100,000 tasks", () => `title\n${"a\n".repeat(100_001)}`],
  ["100,000 tasks", () => '{"id":1,"title":"a"}\n'.repeat(100_001)],
  ["1,000 phases", () => range(1001).reduce((text, n) => `${text}## ${n}\n- [ ] a\n`, "")],
  ["1,000,000 dependencies", () => "- [ ] T1 a (depends on T1–T999999999)"],
])("more than %s is refused (%#)", (limit, make) => {
  expect(() => imported(make())).toThrow(limit);
});
