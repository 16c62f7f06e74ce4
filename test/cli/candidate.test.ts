import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shellWord } from "../../lib/board/words";
import { repositoryIn } from "../support/repository";
import { eventually, serve, until } from "../support/server";
import { say, sayJson } from "./say";

async function runInWorktrees(cards, files?) {
  const server = await serve();
  const repo = repositoryIn(server.user.root, files);
  const { id } = await server.run({ dir: repo.dir, workspace: "worktree", cards });
  return { server, user: server.user, repo, id };
}

const failing = (key) => ({ key, run: `echo ${key} > ${key}.txt`, check: "false", attempts: 1 });

test("diff names its commit beside the patch, and a verdict on another is refused", async () => {
  const { user, repo } = await runInWorktrees([{ key: "a", run: "echo A > a.txt", review: true }]);
  const read = async () => {
    const { stdout, stderr } = await say(user, "diff", "a");
    execFileSync("git", ["apply", "--check"], { cwd: repo.dir, input: stdout });
    return /^Commit (\w{40})\n$/.exec(stderr)[1];
  };
  const first = await read();
  writeFileSync(join((await sayJson(user, "show", "a")).workspace, "a.txt"), "Edited\n");
  const refused = { code: 2, stderr: expect.stringContaining("changed") };
  expect(await say(user, "approve", "a")).toMatchObject(refused);
  const second = await read();
  expect(await say(user, "approve", "a", "--commit", first)).toMatchObject(refused);
  expect(await say(user, "request-changes", "a", "No.", "--commit", first)).toMatchObject(refused);
  expect((await say(user, "approve", "a", "Phase", "--commit", second)).stderr).toContain(
    "only when you approve a card",
  );
  expect((await say(user, "approve", "a", "--commit", second)).stdout).toContain("Approved a.");
});

test("diff names each file that it left out, and shows one by its path", async () => {
  const run = "seq -f 'row %g' 200000 > 'big one.txt'; seq -f 'huge row %g' 500000 > huge.txt; echo Z > z.txt";
  const { user, id } = await runInWorktrees([{ key: "a", run }]);
  const whole = await say(user, "diff", id);
  expect(whole).toMatchObject({ code: 3, stdout: expect.stringMatching(/^diff --git a\/z.txt.*\+Z\n$/s) });
  expect(whole.stderr).toContain(`  muster diff ${id} 'big one.txt'\n  muster diff ${id} huge.txt\n`);
  const big = await say(user, "diff", "a", "big one.txt");
  expect([big.code, big.stdout.slice(-12)]).toEqual([0, "+row 200000\n"]);
  const huge = await say(user, "diff", id, "huge.txt");
  expect([huge.code, huge.stderr]).toEqual([3, expect.stringContaining("cut short")]);
});

test("show names the files that a commit lacks, and the commit that was checked", async () => {
  const cards = [{ key: "a", run: "mkdir lib; echo util > lib/util.sh; echo A > a.txt", check: "true" }];
  const { user } = await runInWorktrees(cards, { ".gitignore": "lib/\n" });
  const { verifications } = await sayJson(user, "show", "a");
  const { stdout } = await say(user, "show", "a");
  expect(stdout).toMatch(/Left out of its commit\n.*lib\//);
  expect(stdout).toContain(`✓ Check (true) at ${verifications[0].commit.slice(0, 7)}`);
});

test("mark-done takes a card's work or leaves it, and never guesses", async () => {
  const { server, user, repo, id } = await runInWorktrees([
    failing("a"),
    failing("b"),
    { key: "c", run: "false", attempts: 1 },
  ]);
  expect(await say(user, "mark-done", "a")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a\.txt.*--take-work.*--leave-work/),
  });
  expect((await say(user, "mark-done", "a", "--take-work", "--leave-work")).code).toBe(2);
  expect((await say(user, "mark-done", "c")).stdout).toBe("Marked c as done.\n");
  expect((await say(user, "mark-done", "b", "--leave-work")).stdout).toMatch(/not merged, and is on the branch muster/);
  expect((await say(user, "mark-done", "a", "By hand.", "--take-work")).stdout).toContain("Took the work of a");
  expect((await server.settled({ id })).cards[0].handoff.summary).toBe("By hand.");

  expect((await say(user, "show", "b")).stdout).toContain("(its work was not merged)");
  expect((await say(user, "show", id)).stdout).toContain("with the changes of 1 card");
  expect((await say(user, "merge", id, "--no-check")).stdout).toContain("1 card that you marked done");
  expect(repo.filesOn("main")).toEqual(["a.txt", "shared.txt"]);
});

// The options of macOS's `script` differ.
test.runIf(process.platform === "linux")("in a terminal, mark-done asks", async () => {
  const { server, user, repo, id } = await runInWorktrees([failing("a")]);
  const command = [...user.program, "mark-done", "a"].map(shellWord).join(" ");
  user.program = ["script", "--quiet", "--return", "--command", command];
  const answer = (input) => user.muster(["/dev/null"], { input }).ended;
  expect(await answer("\n")).toMatchObject({ code: 2, stdout: expect.stringMatching(/a\.txt.*not marked done/s) });
  expect((await answer("take\n")).code).toBe(0);
  await server.settled({ id });
  expect(repo.filesOn(`muster/${id}`)).toContain("a.txt");
});

test("merge says that it is checking, and exits 1 on a failed check or a conflict", async () => {
  const check = `test ! -e broken || { ${until("~/checked")}; echo First; echo Second; exit 1; }`;
  const { user, repo, id } = await runInWorktrees([{ key: "a", run: "echo A > a.txt", check }]);
  repo.commit({ broken: "" });
  const merging = user.muster(["merge", id]);
  await eventually(() => merging.stderr).toContain("Checking");
  writeFileSync(join(user.root, "checked"), "");
  expect(await merging.ended).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/\nFirst\nSecond\n.*--no-check/s),
  });
  expect(repo.filesOn("main")).not.toContain("a.txt");

  repo.git("switch", "--create", "other");
  repo.commit({ "a.txt": "Other\n" });
  expect(await say(user, "merge", id, "--into", "other")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a\.txt(?!.*--no-check)/s),
  });
  expect((await say(user, "merge", id, "--no-check", "--commit", repo.git("rev-parse", "main"))).code).toBe(2);
  expect((await say(user, "merge", id, "--no-check")).code).toBe(0);
  expect(repo.filesOn("main")).toContain("a.txt");
  expect((await say(user, "merge", id, "--into", "fresh")).stdout).toBe(`Merged muster/${id} into fresh.\n`);
});
