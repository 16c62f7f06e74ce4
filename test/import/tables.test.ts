import { expect, test } from "vitest";
import { inNumberedOrder } from "../../lib/features/import-tasks/phase-order";
import { backlogTask, FINNISH, imported, issue, jsonLines } from "./support";

const titlesOf = (text, choices) => imported(text, choices).cards.map(({ title }) => title);

test.each([
  "Tipo,Clave,Resumen,Estado\nTarea,K-1,Pintar,Finalizada",
  "Vorgangstyp;Vorgangsschlüssel;Zusammenfassung;Status\nAufgabe;K-1;Pintar;Erledigt",
  "Export, lundi\n\nType de ticket,Cle de ticket,Résumé,État\nTâche,K-1,Pintar,Terminé",
  "課題タイプ\t課題キー\t要約\tステータス\nタスク\tK-1\tPintar\t完了",
])("a header in another language is understood (%#)", (text) => {
  expect(imported(text).cards).toMatchObject([{ key: "K-1", title: "Pintar", status: "done" }]);
});

test("a header that nobody knows is asked about, though its rows hold known words", () => {
  for (const text of [FINNISH, `Lista;;;\n\n${FINNISH}`, `Työ;;;Muut\n${FINNISH}`, FINNISH.replaceAll(";", "\t")]) {
    expect(() => imported(text)).toThrow('The columns are 1 "Tyyppi", 2 "Avain", 3 "Otsikko" and 4 "Tila".');
    expect(imported(text, { columns: { otsikko: "title", 2: "key", Tila: "status" } }).cards).toMatchObject([
      { key: "K-1", title: "Maalaa", status: "done" },
      { key: "K-2", title: "Hio" },
    ]);
  }
  expect(() => imported("Otsikko\nMaalaa", { name: "a.csv" })).toThrow('The columns are 1 "Otsikko".');
  expect(() => imported(FINNISH, { columns: { Nimi: "title" } })).toThrow('There is no column "Nimi"');
  expect(() => imported("- [ ] a", { columns: { 1: "title" } })).toThrow("has no columns");
});

test("a choice outranks a known name, and a table may have no header", () => {
  expect(titlesOf("title,what\nA,B", { columns: { what: "title" } })).toEqual(["B"]);
  expect(titlesOf("1,Dig\n2,Sow", { headerLine: 0, columns: { 2: "title" } })).toEqual(["Dig", "Sow"]);
});

test("Windows-1252 needs no name, and any other encoding may be named", () => {
  const saved = (text) => Buffer.from(`title\n${text}`, "latin1");
  expect(titlesOf(saved("Caf\xe9 \x96 \x935 \x80\x94"))).toEqual(["Café – “5 €”"]);
  expect(titlesOf(saved("\x93\xfa\x96\x7b"), { encoding: "shift_jis" })).toEqual(["日本"]);
  expect(() => imported("title\nA", { encoding: "klingon" })).toThrow('No encoding "klingon"');
});

test.each([
  ["a.xlsx", "PK\x03\x04\x14\0\x06\0\b\0\0\0", "a spreadsheet, not text. Save it as CSV"],
  ["a.xls", `\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1${"\0".repeat(16)}`, "a spreadsheet"],
  ["a.docx", "PK\x03\x04\x14\0\x06\0\b\0\0\0", "a document"],
  ["a.pdf", "%PDF-1.7\n1 0 obj", "a document"],
  ["stdin", "PK\x03\x04\x14\0\x06\0\b\0\0\0", "Save a spreadsheet as CSV"],
])("%s is told what to be saved as", (name, bytes, advice) => {
  expect(() => imported(Buffer.from(bytes, "latin1"), { name })).toThrow(advice);
});

test.each([
  ["Inward issue link (Blocks)", "", "K-1"],
  ["Outward issue link (Blocks)", "K-2", ""],
  ["Outward issue link (Depends)", "", "K-1"],
  ["Inward issue link (Dependency)", "K-2", ""],
  ["Outward issue link (Gantt End to Start)", "K-2", ""],
  ["Enlace de incidencias entrante (Blocks)", "", "K-1"],
  ["Custom field (Depends on)", "", "101"],
  ["Waiting on", "", "Dig (https://notes.example/1)"],
  ["Predecessors", "", "101FS+2 days"],
  ["Related issues", "", '"Blocked by #101, Related to #7"'],
  ["Parent", "102", ""],
  ["Custom field (Epic Link)", "K-2", ""],
])("the column %s sets the order", (column, first, second) => {
  const { after } = imported(`Summary,Issue key,Issue id,${column}\nDig,K-1,101,${first}\nSow,K-2,102,${second}`);
  expect(after).toEqual({ "K-1": "", "K-2": "K-1" });
});

test("a link of a type that sets no order is named, and not followed", () => {
  const { after, said } = imported("Summary,Key,Outward issue link (Relates)\nDig,a,b\nSow,b,");
  expect([after, said]).toEqual([{ a: "", b: "" }, expect.stringContaining("(Relates)")]);
});

test("Beads' dependencies are kept under each of their names", () => {
  const linked = ["depends-on", "depends_on", "blocked-by"].map((type) => issue(type, "open", { [type]: "a" }));
  const { after, warnings } = imported(jsonLines([issue("a"), ...linked, { ...issue("b"), "depends-on": ["a"] }]));
  expect([Object.values(after), warnings]).toEqual([["", "a", "a", "a", "a"], []]);
});

test.each([
  ["WEB Sprint 10|Backlog|WEB Sprint 8|WEB Sprint 7", "WEB Sprint 7|WEB Sprint 8|WEB Sprint 10|Backlog"],
  ["Design|Sprint-8|Sprint #7|Launch", "Design|Sprint #7|Sprint-8|Launch"],
  ["v1.10|v2|v1.9|v1", "v1|v1.9|v1.10|v2"],
  ["Q1 2031|Q4 2030", "Q4 2030|Q1 2031"],
  ["Phase IV|Phase II", "Phase II|Phase IV"],
  ["Move to Python 3|Ship v2", "Move to Python 3|Ship v2"],
])("the phases %s run as %s", (written, ordered) => {
  expect(inNumberedOrder(written.split("|")).join("|")).toBe(ordered);
});

test("an issue is in its latest sprint, and sprints are in order in a table or a checklist", () => {
  const { plan } = imported("Summary,Sprint,Sprint\nA,WEB Sprint 7,WEB Sprint 8\nB,WEB Sprint 7,");
  expect(plan.phases).toMatchObject([{ cards: [{ title: "B" }] }, { name: "WEB Sprint 8" }]);
  expect(titlesOf("## Sprint 8\n- [ ] B\n### Tests\n- [ ] C\n## Sprint 7\n- [ ] A")).toEqual(["A", "B", "C"]);
});

test("a Backlog.md task is one card, whose boxes are its acceptance criteria", () => {
  const fields = "assignee:\n  - @coder\npriority: high\ndependencies:\n  - task-01\nlabels: [ui]";
  const { format, cards, said } = imported(backlogTask(1).replace("To Do", "Done") + backlogTask(2, fields));
  expect(format.name).toBe("backlog");
  expect(cards).toMatchObject([
    { key: "BACK-1", title: "Step 1: do it", status: "done" },
    { after: ["BACK-1"], profile: "coder", priority: 1 },
  ]);
  expect(cards[1].prompt).toBe("Do it well.\n\n## Acceptance Criteria\n- [ ] #1 It works");
  expect(said).toBe("These fields have no place on a card, and were not read: labels (1 task).");
});

test.each(["Task,K-1,Paint,Done\nBug,K-2,Wash,Open", "Task,Paint,Done\nTask,Wash,Open\nTask,Dry,Open"])(
  "a table with no header is asked about, and keeps its first row (%#)",
  (text) => {
    expect(() => imported(text)).toThrow("has no column of titles");
    const place = text.split(",").indexOf("Paint") + 1;
    expect(titlesOf(text, { columns: { [place]: "title" } }).slice(0, 2)).toEqual(["Paint", "Wash"]);
  },
);

test("beside a column of tasks, a column of names is not the titles", () => {
  expect(titlesOf("Name,Task,Status\nAlice,Paint the door,Done")).toEqual(["Paint the door"]);
});
