import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fastForward, HalfMoved, WouldOverwrite } from "../../lib/workspaces/git/fast-forward";
import { Git } from "../../lib/workspaces/git/git";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

const OLD = {
  ".gitattributes": "z filter=odd\n",
  a: "old",
  "gone/deep/x": "x",
  "to-file/x": "x",
  "to-dir": "file",
  "to-link/x": "x",
  mine: "old",
  z: "old",
};

/** A checkout that is about to get every kind of change, and has staged, unstaged and untracked work of the user's. */
function aboutToMove(files = {}) {
  const home = tempDir();
  const repo = repositoryIn(home, OLD);
  const from = repo.git("rev-parse", "HEAD");
  repo.git("rm", "-r", "gone", "to-file", "to-dir", "to-link");
  symlinkSync("new", join(repo.dir, "to-link"));
  if (process.platform === "linux") writeFileSync(Buffer.from(`${repo.dir}/caf\xe9`, "latin1"), "new");
  repo.commit({
    a: "new",
    "new/deep/x": "1",
    "new/x": "2",
    'é "\n': "3",
    "to-file": "4",
    "to-dir/x": "5",
    z: "new",
    ...files,
  });
  const to = repo.git("rev-parse", "HEAD");
  repo.git("reset", "--hard", from);
  repo.write("mine", "staged");
  repo.git("add", "mine");
  repo.write("mine", "unstaged");
  repo.write("notes", "untracked");

  const move = (env) =>
    fastForward(Git.of({ root: repo.dir }, { env: { PATH: process.env.PATH, HOME: home, ...env } }), from, to);
  const state = () => ({
    files: contentsOf(repo.dir),
    head: repo.git("rev-parse", "HEAD"),
    index: repo.git("ls-files", "--stage", "-v"),
    litter: readdirSync(join(repo.dir, ".git")).filter((name) => /muster|\.lock$|MERGE|SQUASH/.test(name)),
  });
  async function expectMoved() {
    await move();
    expect(state()).toMatchObject({ head: to, litter: [], files: { a: "new", mine: "unstaged" } });
    expect(repo.git("status", "--porcelain")).toBe("MM mine\n?? notes");
  }
  async function expectUnmoved(env) {
    const before = state();
    const error = await move(env).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error).not.toBeInstanceOf(HalfMoved);
    expect(state()).toEqual(before);
    return error;
  }
  const filter = (smudge) => {
    for (const [name, value] of Object.entries({ smudge, clean: "cat", required: "true" }))
      repo.git("config", `filter.odd.${name}`, value);
  };
  return { repo, to, move, filter, expectMoved, expectUnmoved };
}

function contentsOf(dir) {
  const entries = readdirSync(dir, "latin1").filter((name) => name !== ".git");
  return Object.fromEntries(
    entries.map((name) => {
      const path = Buffer.from(`${dir}/${name}`, "latin1");
      const stats = lstatSync(path);
      if (stats.isDirectory()) return [name, contentsOf(path)];
      return [name, stats.isSymbolicLink() ? { link: readlinkSync(path) } : readFileSync(path, "utf8")];
    }),
  );
}

/** An environment in which this script runs just before `git merge`. */
function beforeMerge(script) {
  const dir = tempDir();
  const program = `#!/bin/sh\nPATH='${process.env.PATH}'\ncase " $* " in *" merge "*) ${script};; esac\nexec git "$@"\n`;
  writeFileSync(join(dir, "git"), program, { mode: 0o755 });
  return { PATH: `${dir}:${process.env.PATH}` };
}

test.each([
  ...["--squash", "--no-commit", "--no-ff", "-s ours", "--autostash", "--verify-signatures", "--nonsense"].map(
    (options) => ["branch.a=b.mergeOptions", options],
  ),
  ["pull.twohead", "ours"],
  ["merge.ff", "false"],
  ["merge.autoStash", "true"],
  ["merge.verifySignatures", "true"],
])("a checkout moves though %s is %s", async (name, value) => {
  const { repo, expectMoved } = aboutToMove();
  repo.git("branch", "--move", "a=b");
  repo.git("config", name, value);
  await expectMoved();
});

test("a merge that succeeds without moving the branch is a failure, and is undone", async () => {
  const error = await aboutToMove().expectUnmoved(beforeMerge('git "$@" --squash; rm "$2/.git/SQUASH_MSG"; exit 0'));
  expect(error.message).toContain("did not move");
});

test.each([
  ["fails", "false"],
  ["fails with the words of a refusal", "printf '\\nAborting\\nindex.lock\\n' >&2; false"],
  ["has git killed", "kill -9 $PPID"],
])("all is put back when a filter %s", async (_, smudge) => {
  const { filter, expectMoved, expectUnmoved } = aboutToMove();
  filter(smudge);
  expect(await expectUnmoved()).not.toBeInstanceOf(WouldOverwrite);
  filter("cat");
  await expectMoved();
});

test.each([
  ["a file", { a: "x".repeat(100_000) }],
  ["the index", Object.fromEntries(Array.from({ length: 200 }, (_, number) => [`many/${number}`, ""]))],
])("all is put back when there is no room for %s", async (_, files) => {
  const { expectUnmoved, move, repo, to } = aboutToMove(files);
  await expectUnmoved(beforeMerge("trap '' XFSZ; ulimit -f 8"));
  await move();
  expect(repo.git("rev-parse", "HEAD")).toBe(to);
});

test("the files and the index are put back when the branch cannot be written", async () => {
  const { repo, expectMoved, expectUnmoved } = aboutToMove();
  repo.write(".git/refs/heads/main.lock", "");
  expect((await expectUnmoved()).message).toContain("main.lock");
  rmSync(join(repo.dir, ".git/refs/heads/main.lock"));
  await expectMoved();
});

test("another git's lock is left alone", async () => {
  const { repo, expectUnmoved } = aboutToMove();
  repo.write(".git/index.lock", "");
  expect((await expectUnmoved()).message).toContain("Git is at work");
});

test("what the user stages meanwhile is kept", async () => {
  const { repo, move } = aboutToMove();
  await expect(move(beforeMerge('git -C "$2" add notes; exit 1'))).rejects.toThrow("git merge failed");
  expect(repo.git("status", "--porcelain")).toBe("MM mine\nA  notes");
});

test("what cannot be put back is named, with the remedy", async () => {
  const { repo, filter, move } = aboutToMove();
  filter("touch new/deep/theirs; false");
  const error = await move().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(HalfMoved);
  expect(error.message).toMatch(/new and new\/deep could not be put back.*git restore/);
  expect(contentsOf(repo.dir)).toMatchObject({ a: "old", z: "old", new: { deep: { theirs: "" } } });
});

test.each([
  ["edited", "a", () => {}],
  ["staged", "a", ({ git }) => git("add", "a")],
  ["assumed to be unchanged", "a", ({ git }) => git("update-index", "--assume-unchanged", "a", "z")],
  ["skipped", "a", ({ git }) => git("update-index", "--skip-worktree", "a")],
  ["untracked", 'é "\n', () => {}],
  ["ignored", "new/x", ({ write }) => write(".git/info/exclude", "new\n")],
  ["where a directory would go", "new", () => {}],
  ["in a directory that would go", "to-file/mine", () => {}],
  ["ignored in a directory that would go", "to-file/mine", ({ write }) => write(".git/info/exclude", "mine\n")],
])("a file that is %s is not overwritten", async (_, path, prepare) => {
  const { repo, expectUnmoved } = aboutToMove();
  repo.write(path, "the user's");
  prepare(repo);
  const error = await expectUnmoved();
  expect([error instanceof WouldOverwrite, error.files]).toEqual([true, [path]]);
});

test.each(["--sparse-index", "--no-sparse-index"])("a sparse checkout stays sparse, with %s", async (index) => {
  const { repo, filter, expectMoved, expectUnmoved } = aboutToMove();
  repo.git("sparse-checkout", "set", "--cone", index, "gone");
  filter("false");
  await expectUnmoved();
  filter("cat");
  await expectMoved();
  expect(existsSync(join(repo.dir, "new"))).toBe(false);
});

test("what a killed server kept does not harm the next move", async () => {
  const { repo, filter, expectMoved, expectUnmoved } = aboutToMove();
  filter("cp -R .git/muster-restore ../left; false");
  await expectUnmoved();
  filter("cat");
  renameSync(join(repo.dir, "../left"), join(repo.dir, ".git/muster-restore"));
  await expectMoved();
});
