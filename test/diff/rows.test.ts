import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linesBefore, linesOf } from "../../components/diff/context";
import { piecesOf } from "../../components/diff/pieces";
import { bodyOf, linesIn } from "../../components/diff/rows";
import { changed, numbered } from "./support";

const CLOSED = { spans: [] };
const gapsIn = (rows) => rows.flatMap(({ gap }) => (gap ? [gap.span] : []));
const notesIn = (rows) => rows.flatMap(({ kind, text }) => (kind === "note" ? text : []));
const marked = (old, fresh) => {
  const [removed, added] = [
    { kind: "removed", text: old },
    { kind: "added", text: fresh },
  ];
  return [piecesOf(removed, added), piecesOf(added, removed)].map((pieces) =>
    pieces.filter((piece) => piece.changed).map(({ tokens }) => tokens.map(({ text }) => text).join("")),
  );
};

test("a gap shrinks from either end, and the last ends with the file", async () => {
  const after = numbered(100).replace("line 50\n", "one\ntwo\n");
  const [file] = (await changed({ a: numbered(100) }, { a: after })).files;
  expect(gapsIn(bodyOf(file, "unified", CLOSED))).toEqual([
    [1, 47],
    [55, Infinity],
  ]);
  const rows = bodyOf(file, "unified", {
    lines: linesOf(after),
    spans: [
      [55, 75],
      [27, 47],
      [10, 12],
    ],
  });
  expect(gapsIn(rows)).toEqual([
    [1, 10],
    [12, 27],
    [75, 102],
  ]);
  expect(rows.at(-2).line).toEqual({ kind: "same", text: "line 73", before: 73, after: 74 });
});

const LONG = numbered(60);
const EDITS = {
  "at the top": `new\n${LONG}`,
  "at the end": `${LONG}new`,
  "near the end": LONG.replace("line 57\n", ""),
  "in three places": LONG.replace("line 5\n", "").replace("line 25\n", "a\nb\n").replace("line 45", "c\r"),
  "to nothing": "",
};

test.each(Object.entries(EDITS))("a file edited %s expands to both its versions", async (_, after) => {
  const [file] = (await changed({ a: LONG }, { a: after })).files;
  expect(linesBefore(file.hunks, linesOf(after))).toEqual(linesOf(LONG));
  for (const layout of ["unified", "split"]) {
    const rows = bodyOf(file, layout, { lines: linesOf(after), spans: gapsIn(bodyOf(file, layout, CLOSED)) });
    const lines = [...new Set(rows.flatMap(linesIn))];
    for (const [side, text] of Object.entries({ before: LONG, after })) {
      const own = lines.filter((line) => line[side]).map((line) => [line[side], line.text]);
      expect(own).toEqual(linesOf(text).map((line, at) => [at + 1, line]));
    }
    expect([gapsIn(rows), new Set(rows.map(({ key }) => key)).size]).toEqual([[], rows.length]);
  }
});

test("a rename says whether it was edited, and a new file has nothing to expand", async () => {
  const { files } = await changed({ a: LONG, b: "kept\n" }, ({ git }) => {
    git("mv", "a", "edited");
    git("mv", "b", "moved");
    return { edited: `${LONG}more\n`, new: "new\n" };
  });
  expect(files.map((file) => bodyOf(file, "split", CLOSED)).map((rows) => [notesIn(rows), gapsIn(rows)])).toEqual([
    [["Renamed from a"], [[1, 58]]],
    [["Renamed from b, with the same contents"], [[1, Infinity]]],
    [[], []],
  ]);
});

test("a symbolic link has its target on each side, and no lines", async () => {
  const link = (target, { dir }, name) => {
    rmSync(join(dir, name), { force: true });
    symlinkSync(target, join(dir, name));
  };
  const { files } = await changed({ "was-file": "text\n" }, (repo) => {
    for (const name of ["gone", "moved", "now-file"]) link(`old ${name}`, repo, name);
    repo.commit({});
    for (const name of ["moved", "new", "was-file"]) link(`../${name}`, repo, name);
    for (const name of ["gone", "now-file"]) rmSync(join(repo.dir, name));
    return { "now-file": "words\n" };
  });
  const shown = (file) => bodyOf(file, "unified", CLOSED).map((row) => row.text ?? row.line.text);
  expect(Object.fromEntries(files.map((file) => [file.path, shown(file)]))).toEqual({
    gone: ["It was a symbolic link to old gone"],
    moved: ["A symbolic link to ../moved, which used to lead to old moved"],
    new: ["A symbolic link to ../new"],
    "now-file": ["It was a symbolic link to old now-file", "words"],
    "was-file": ["Now a symbolic link to ../was-file", "text"],
  });
});

test("an edited line stands beside the line that it was, whatever was put above it", async () => {
  const after = "// Why.\nlet total = price * amount;\nlog();\n";
  const [file] = (await changed({ a: "let total = price * count;\n" }, { a: after })).files;
  const numbers = bodyOf(file, "split", CLOSED).map(({ pair }) => [pair.before?.before, pair.after?.after]);
  expect(numbers).toEqual([
    [undefined, 1],
    [1, 2],
    [undefined, 3],
  ]);
});

test("changed words are marked, unless the lines have little in common", () => {
  expect(marked("return the old one, or nothing;", "return a new one, or nothing;")).toEqual([["the old"], ["a new"]]);
  expect(marked("return total;", "throw new Error(reason);")).toEqual([[], []]);
});

test("a line is shown as it is, whatever its tokens say", () => {
  const pieces = piecesOf({ kind: "added", text: "rm -rf" }, undefined, [{ text: "ls", hue: "name" }]);
  expect(pieces).toEqual([{ changed: false, tokens: [{ text: "rm -rf" }] }]);
});
