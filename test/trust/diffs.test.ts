import { execSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SIZES } from "../../lib/board/limits";
import { diffBetween, diffForReviewer } from "../../lib/workspaces/git/diff";
import { Git } from "../../lib/workspaces/git/git";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

const kilobytes = (amount, letter = "x") => `${letter.repeat(1022)}\n`.repeat(amount);
const headingsIn = (patch) => patch.match(/(?<=^diff --git a\/)\S+/gm);
const leftOut = ({ files }) => files.filter((file) => file.truncated).map((file) => file.path);

function changing(before, change, env = {}) {
  const home = tempDir();
  const repo = repositoryIn(home, before);
  repo.commit(typeof change === "function" ? change(repo) : change);
  const [from, to] = repo.git("rev-parse", "HEAD~", "HEAD").split("\n");
  const git = Git.of({ root: repo.dir }, { env: { PATH: process.env.PATH, HOME: home, ...env } });
  return { repo, to, diff: (path) => diffBetween(git, from, to, path), review: () => diffForReviewer(git, from, to) };
}

test.each([1100, 5000])("a file of %i KB hides no other, and leaves no file behind", async (size) => {
  const { diff, to } = changing({}, { a: "a\n", huge: kilobytes(size), z: "z\n" });
  const temp = tempDir();
  vi.stubEnv("TMPDIR", temp);
  onTestFinished(() => vi.unstubAllEnvs());
  const result = await diff();
  expect(result).toMatchObject({ commit: to, truncated: true, files: [{ added: 1 }, { added: size }, { added: 1 }] });
  expect([leftOut(result), headingsIn(result.patch), readdirSync(temp)]).toEqual([["huge"], ["a", "z"], []]);
  expect(result.patch).toMatch(/\n\+z\n$/);
});

test("the smallest patches are given first, in git's order", async () => {
  const sizes = { a: 990, b: 950, c: 980, d: 900, e: 970, f: 1 };
  const { diff } = changing(
    {},
    Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, kilobytes(size)])),
  );
  const result = await diff();
  expect([leftOut(result), headingsIn(result.patch)]).toEqual([["a"], ["b", "c", "d", "e", "f"]]);
});

test("a file that is asked for has more room, and is cut at a line", async () => {
  const { diff } = changing({}, { large: kilobytes(2000), huge: kilobytes(5000, "y") });
  expect(await diff("large")).toMatchObject({ files: [{ path: "large", truncated: false }], truncated: false });
  const { files, patch, truncated } = await diff("huge");
  expect([files.length, truncated, patch.endsWith(`\n+${kilobytes(1, "y")}`)]).toEqual([1, true, true]);
  expect(SIZES.diffBytes - patch.length).toSatisfy((spare) => spare >= 0 && spare < 1024);
});

test("bytes that are not UTF-8 do not swell a patch past its bound", async () => {
  const latin = (lines) => Buffer.from(kilobytes(lines, "\xe9"), "latin1");
  const { diff } = changing({}, { a: latin(600), b: latin(3000), c: latin(1) });
  expect(leftOut(await diff())).toEqual(["a", "b"]);
  const { patch, truncated } = await diff("b");
  expect([truncated, Buffer.byteLength(patch) <= SIZES.diffBytes]).toEqual([true, true]);
});

const ODD = ["*", ":(top)x", ":1 R", "-p", 'a "b"\tc', "new\ndiff --git a", "é b"];

test.each([0, 5000])("each file has its own patch, whatever its name or type, beside %i KB", async (size) => {
  const { diff } = changing({ link: "text\n", old: "moved\n", dir: "was a file\n" }, ({ dir, git }) => {
    git("mv", "old", "renamed");
    for (const name of ["link", "dir"]) rmSync(join(dir, name));
    symlinkSync("target", join(dir, "link"));
    if (process.platform === "linux") writeFileSync(Buffer.from(`${dir}/caf\xe9`, "latin1"), "latin\n");
    const odd = Object.fromEntries(ODD.map((name, at) => [name, `diff --git odd ${at}\n`]));
    return { ...odd, "dir/in": "inside\n", image: "\0", huge: kilobytes(size) };
  });
  const whole = await diff();
  const patches = [];
  for (const file of whole.files.filter(({ truncated }) => !truncated)) {
    const one = await diff(file.path);
    expect(one.files).toEqual([file]);
    if (ODD.includes(file.path)) expect(one.patch).toContain(`\n+diff --git odd ${ODD.indexOf(file.path)}\n`);
    patches.push(one.patch);
  }
  expect(patches.join("")).toBe(whole.patch);
  expect(whole.files.map(({ path }) => path)).toEqual(expect.arrayContaining(ODD));
  expect(headingsIn((await diff("link")).patch)).toEqual(["link", "link"]);
  expect(await diff("old")).toMatchObject({
    files: [{ path: "renamed", from: "old" }],
    patch: expect.stringContaining("rename to"),
  });
  expect(await diff("l*")).toMatchObject({ files: [], patch: "" });
});

test("the user's settings hide and change nothing", async () => {
  const modules = '[submodule "sub"]\npath = sub\nurl = ./sub\n';
  const { repo, diff } = changing(
    { a: "1\n\n3\n4\n5\n6\n", ".gitmodules": modules },
    ({ git }) => {
      git("clone", ".", "sub");
      return { a: "1\n\nthree\n4\n5\n6\n", z: "z\n" };
    },
    { GIT_DIFF_OPTS: "-u0" },
  );
  const plain = await diff();
  expect(plain.patch).toBe(`${repo.git("diff", "HEAD~", "HEAD")}\n`);
  expect(headingsIn(plain.patch)).toEqual(["a", "sub", "z"]);
  repo.write("../order", "z\n");
  repo.write("../attributes", "* -diff\n");
  const settings = `diff.orderFile=../order diff.submodule=log diff.ignoreSubmodules=all submodule.sub.ignore=all
    diff.context=0 diff.noprefix=true diff.suppressBlankEmpty=true diff.external=false color.ui=always core.abbrev=20
    core.attributesFile=../attributes core.bigFileThreshold=1`;
  for (const setting of settings.split(/\s+/)) repo.git("config", ...setting.split("="));
  expect(await diff()).toEqual(plain);
});

test("a reviewer is given every file, then the smallest patches, and a way to read the rest", async () => {
  const { repo, review, to } = changing({}, { a: kilobytes(2), "it's huge": kilobytes(1100), z: "z\n" });
  const text = await review();
  expect(text.split("\n").slice(0, 4)).toEqual([
    `The work under review is commit ${to}. It changed 3 files:`,
    "- a (+2 -0)",
    expect.stringContaining("- it's huge (+1100 -0): its patch is left out"),
    "- z (+1 -0)",
  ]);
  expect(headingsIn(text)).toEqual(["z", "a"]);
  const command = `${/run: (.*)/.exec(text)[1]} | grep -c '^+x'`;
  expect(execSync(command, { cwd: repo.dir, env: { PATH: process.env.PATH }, encoding: "utf8" })).toBe("1100\n");
});

test("a reviewer is told that no file changed only if none did", async () => {
  expect(await changing({}, { huge: kilobytes(5000) }).review()).toContain("It changed 1 file:\n- huge (+5000 -0)");
  expect(await changing({}, {}).review()).toContain("It changed no file.");
});
