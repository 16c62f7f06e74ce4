import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { homeAt } from "../../lib/system/home";
import { call, inTurns } from "../support/model-server";
import { tempDir } from "../support/temp";
import { withTools } from "../support/tools";

const saying = (text) => expect.stringContaining(text);
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

const everyToolAt = (path) => [
  call("read", { path }),
  call("list", { path }),
  call("search", { path, pattern: "." }),
  call("write", { path, content: "changed" }),
  call("edit", { path, old: "private", new: "changed" }),
];

test("it writes, lists, searches, edits and reads", async () => {
  const board = await withTools();
  board.save({ ".gitignore": "built\n", "built/app.js": "two", "node_modules/a/b": "", "é.md": "Two words" });
  const results = await board.useAll([
    call("write", { path: "src/deep/app.ts", content: "one\ntwo\n" }),
    call("list", { depth: 2 }),
    call("search", { pattern: "(?i)^two" }),
    call("search", { pattern: "two", glob: "*.js", ignored: true }),
    call("edit", { path: "src/deep/app.ts", old: "two", new: "$& three" }),
    call("read", { path: join(board.dir, "src/deep/app.ts") }),
  ]);
  expect(results).toEqual([
    "Wrote 8 bytes to src/deep/app.ts.",
    ".gitignore\nbuilt/\nbuilt/app.js\nnode_modules/\nsrc/\nsrc/deep/\né.md",
    "src/deep/app.ts:2:two\né.md:1:Two words",
    "built/app.js:1:two",
    "Changed 1 place in src/deep/app.ts.",
    "one\n$& three\n",
  ]);
});

test("no path leads out of the workspace, by name or through a link", async () => {
  const board = await withTools();
  const outside = tempDir();
  writeFileSync(join(outside, "note"), "private");
  const links = { folder: outside, file: join(outside, "note"), dangling: join(outside, "new"), chain: "file" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(board.dir, name));

  const paths = [join(outside, "note"), `../${basename(outside)}/note`, "folder/new/deep", ...Object.keys(links)];
  const calls = paths.flatMap(everyToolAt);
  expect(await board.useAll(calls)).toEqual(calls.map(() => saying("is outside the workspace")));
  expect(await board.useAll([call("list", { depth: 3 }), call("search", { pattern: "private" })])).toEqual([
    "chain@\ndangling@\nfile@\nfolder@",
    saying("No line matches"),
  ]);
  expect(readdirSync(outside)).toEqual(["note"]);
  expect(String(board.bytes("file"))).toBe("private");
});

test("a link within the workspace works, and a file that is changed keeps its mode", async () => {
  const board = await withTools();
  board.save({ "bin/go.sh": "echo old" });
  chmodSync(join(board.dir, "bin/go.sh"), 0o750);
  symlinkSync("bin/go.sh", join(board.dir, "go"));
  await board.use("edit", { path: "go", old: "old", new: "new" });
  expect(String(board.bytes("bin/go.sh"))).toBe("echo new");
  expect(statSync(join(board.dir, "bin/go.sh")).mode & 0o777).toBe(0o750);
});

test(".git can be read, and never written", async () => {
  const board = await withTools();
  board.save({ ".git/HEAD": "private" });
  symlinkSync(".git", join(board.dir, "alias"));
  const paths = [".git/config", ".git/hooks/pre-commit", ".GIT/config", "vendor/.git", "alias/config"];
  const calls = paths.flatMap((path) => everyToolAt(path).slice(3));
  expect(await board.useAll(calls)).toEqual(calls.map(() => saying("is part of .git")));
  expect(await board.use("read", { path: ".git/HEAD" })).toBe("private");
  expect(await board.use("write", { path: ".github/notes", content: "" })).toContain("Wrote");
  expect(existsSync(join(board.dir, ".git/hooks"))).toBe(false);
});

test("a workspace that holds Muster's home does not open it", async () => {
  const board = await withTools();
  board.home = homeAt(join(board.dir, ".muster"));
  board.save({ ".muster/config.yaml": JSON.stringify(board.config), "notes.md": "" });
  await board.restart();
  const calls = [".muster", ".muster/token", ".muster/new"].flatMap(everyToolAt);
  expect(await board.useAll(calls)).toEqual(calls.map(() => saying("is one of Muster's own files")));
  expect(await board.useAll([call("list", { depth: 3 }), call("search", { pattern: ".", ignored: true })])).toEqual([
    "notes.md",
    "[No line matches.]",
  ]);
});

test("a scratch workspace, which lies in Muster's home, opens only itself", async () => {
  const board = await withTools();
  const calls = [call("write", { path: "a", content: "" }), call("read", { path: board.home.token })];
  board.model.script = inTurns({ calls }, "ok");
  await board.run({ workspace: "scratch", dir: undefined, cards: [{ prompt: "Do it." }] });
  expect(board.model.requests[1].results).toEqual([saying("Wrote"), saying("is outside the workspace")]);
});

test("search looks into a repository within the workspace", async () => {
  const board = await withTools();
  board.save({ "vendor/lib/a.c": "needle" });
  for (const dir of [".", "vendor/lib"]) execFileSync("git", ["init", "--quiet", join(board.dir, dir)]);
  expect(await board.use("search", { pattern: "needle|repositoryformat" })).toBe("vendor/lib/a.c:1:needle");
});

test.each([
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a byte-order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a file saved with %s is read as text, and stays so when edited", async (_, saved) => {
  const board = await withTools();
  board.save({ menu: saved("café\nthé\nend\n") });
  const [read] = await board.useAll([
    call("read", { path: "menu" }),
    call("edit", { path: "menu", old: "café\nthé", new: "café\n🍵" }),
    call("edit", { path: "menu", old: "end", new: "more\nend" }),
  ]);
  expect(read.replaceAll("\r", "")).toBe("café\nthé\nend\n");
  expect(board.bytes("menu")).toEqual(saved("café\n🍵\nmore\nend\n"));
});

test("search finds the end of a line that ends in CRLF", async () => {
  const board = await withTools();
  board.save({ "a.txt": "one\r\ntwo\r\n" });
  expect(await board.use("search", { pattern: "one$" })).toBe("a.txt:1:one");
});

test("a call that cannot be done says how to correct it, and changes nothing", async () => {
  const board = await withTools();
  const files = { twice: "a a", "logo.png": Buffer.from([137, 80, 0, 97]), old: Buffer.from("a é", "latin1") };
  board.save(files);
  execFileSync("mkfifo", [join(board.dir, "pipe")]);
  symlinkSync("loop", join(board.dir, "loop"));
  const cases = [
    [call("read", { path: "absent" }), "does not exist"],
    [call("read", { path: "." }), "is a directory"],
    [call("read", { path: "logo.png" }), "is a binary file"],
    [call("read", { path: "pipe" }), "is a pipe"],
    [call("read", { path: "loop" }), "is a loop"],
    [call("read", { path: "twice", offset: 5 }), "has only 1 line"],
    [call("read", { pth: "twice" }), 'Did you mean "path"?'],
    [call("write", { path: "pipe", content: "" }), "is a pipe"],
    [call("write", { path: "twice/under", content: "" }), "treats a file as a directory"],
    [call("edit", { path: "twice", old: "a", new: "b" }), "2 times"],
    [call("edit", { path: "twice", old: "z", new: "b" }), "is not in twice"],
    [call("edit", { path: "logo.png", old: "a", new: "b" }), "would damage it"],
    [call("edit", { path: "old", old: "a", new: "b" }), "would damage it"],
    [call("search", { pattern: "(" }), "The search failed"],
  ];
  expect(await board.useAll(cases.map(([made]) => made))).toEqual(cases.map(([, advice]) => saying(advice)));
  for (const [name, content] of Object.entries(files)) expect(board.bytes(name)).toEqual(Buffer.from(content));
});

test("a huge file is read a part at a time, and is too large to edit", async () => {
  const board = await withTools();
  board.save({ log: numbered(20_000), "bundle.js": `${"x".repeat(500_000)}\nlast` });
  truncateSync(join(board.dir, "log"), 3 * 1024 ** 3);
  expect(
    await board.useAll([
      call("read", { path: "log" }),
      call("read", { path: "log", offset: 15_000, limit: 2 }),
      call("edit", { path: "log", old: "line 1\n", new: "" }),
      call("read", { path: "bundle.js" }),
      call("read", { path: "bundle.js", offset: 2 }),
    ]),
  ).toEqual([
    `${numbered(2000)}[Lines 1 to 2000. Read on with offset 2001.]`,
    "line 15000\nline 15001\n[Lines 15000 to 15001. Read on with offset 15002.]",
    saying("too large to edit"),
    saying("[Line 1 is too long, and is cut here. Read on with offset 2.]"),
    "last",
  ]);
});

test("a long listing and a search with many matches stop, and say so", async () => {
  const board = await withTools();
  board.save({ log: numbered(5000), ...Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`d/${n}`, ""])) });
  const [listed, found] = await board.useAll([call("list", { path: "d" }), call("search", { pattern: "line" })]);
  expect(listed.split("\n").slice(2000)).toEqual([saying("There is more")]);
  expect(found.split("\n").slice(199)).toEqual(["log:200:line 200", saying("the first 200")]);
});
