import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { newUser, serve } from "../support/server";
import { say, sayJson } from "./say";

async function night(user, cards, more) {
  const repo = repositoryIn(user.root);
  const { stderr } = await user.run({ dir: repo.dir, workspace: "worktree", cards, ...more }).ended;
  const id = /muster merge (\w+)/.exec(stderr)[1];
  return { repo, id, files: () => repo.filesOn(`muster/${id}`) };
}

const CARDS = [
  { key: "api", run: "touch api.txt" },
  { key: "ui", run: "touch ui.txt; echo Drew it.", after: "api" },
  { key: "docs", run: "touch docs.txt", check: "test -e docs.txt" },
];

test("a drop shows what goes, needs a yes, and is no failure", async () => {
  const { user } = await serve();
  const { id, files } = await night(user, CARDS);
  const shown = await say(user, "drop", "api");
  expect([shown.code, shown.stdout, files().length]).toEqual([2, "", 4]);
  expect(shown.stderr).toMatch(/2 cards.*\n {2}api .*\n {2}ui .*\) It comes after api\.\nNothing was dropped.*--yes/);

  const dropped = await say(user, "drop", "api", "--yes");
  expect([dropped.code, files()]).toEqual([0, ["docs.txt", "shared.txt"]]);
  expect(dropped.stdout).toMatch(/found nothing broken.*is done.*: 1 done \(1 verified\), 2 dropped\./s);
  expect(await say(user, "wait", "ui")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ui was dropped/) });
  expect((await say(user, "show", "ui")).stdout).toMatch(/before it was dropped\n {2}Drew it\..*It comes after api/s);
  expect((await say(user, "report", id)).stdout).toMatch(
    /1 of 1 card done.* and 2 dropped\.\nStarted .*\d:\d\d .*Finished .*docs +\(1 file, \+0 -0, no test file; passed "test -e docs.txt"\).*\nDropped\n +api/s,
  );
  expect((await say(user, "list")).stdout).toContain("1 done, 2 dropped");
});

test("a swarm that a cancelled card holds reads stopped, and exits as one that failed", async () => {
  const server = await serve();
  const { user, api } = server;
  const { id, cards } = await server.start({ cards: [{ key: "slow", run: "sleep 600" }] });
  await api.cancelCard({ id: cards[0].id });
  expect(await say(user, "watch", id)).toMatchObject({ code: 1, stdout: expect.stringContaining("stopped short") });
  expect((await say(user, "list", "--status", "stopped")).stdout).toContain(`${id}\tstopped\t`);
  expect((await say(user, "needs")).stdout).toContain("(cancelled, in");
});

test("a drop whose server is killed as it moves the branch is seen through all the same", async () => {
  const user = newUser();
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const pid = `$(cat '${user.dir}/pid')`;
  const dying = `case "$*" in *"muster: drop"*) mkdir '${user.dir}/killed' && kill -9 ${pid} && exit 1;; esac`;
  chmodSync(join(user.dir, user.write("bin/git", `#!/bin/sh\n${dying}\nexec '${git}' "$@"`)), 0o700);
  user.env.PATH = `${join(user.dir, "bin")}:${user.env.PATH}`;
  const { command } = await user.serve();
  user.write("pid", String(command.child.pid));
  const { files } = await night(user, CARDS.slice(0, 1));
  const { code } = await say(user, "drop", "api", "--yes");
  expect([command.child.signalCode, code, files()]).toEqual(["SIGKILL", 0, ["shared.txt"]]);
});

test("a drop is undone, and a merged card is reverted", async () => {
  const { user } = await serve();
  const { repo, id } = await night(user, CARDS);
  expect(await sayJson(user, "drop", "api", "--yes")).toMatchObject({ status: "done", counts: { done: 1 } });
  expect(await sayJson(user, "drop", "api", "--undo")).toMatchObject({ status: "done", counts: { done: 3 } });
  await say(user, "merge", id);
  expect(await say(user, "drop", "api", "--yes")).toMatchObject({ code: 2, stderr: expect.stringMatching(/--revert/) });
  const reverting = await sayJson(user, "drop", "api", "--revert");
  expect(repo.filesOn(reverting.git.branch)).toEqual(["docs.txt", "shared.txt"]);
});

test("with no server, a drop that breaks a check exits 3, and a follow-up mends it", async () => {
  const user = newUser();
  const { repo, id } = await night(
    user,
    [
      { key: "lib", run: "touch lib.txt" },
      { key: "app", run: "grep -q 'Bring your own' && touch lib.txt; touch app.txt", check: "test -e lib.txt" },
    ],
    { workers: 1 },
  );
  const dropped = await say(user, "drop", "lib", "--yes");
  expect(dropped.code).toBe(3);
  expect(dropped.stdout).toMatch(/now fails `test -e lib.txt`.*muster approve.*muster request-changes.*muster drop/s);

  expect((await say(user, "comment", "app", "Hm.")).stdout).toMatch(/nobody will read.*muster request-changes/);
  await say(user, "request-changes", "app", "Bring your own.");
  expect((await say(user, "watch", id)).code).toBe(0);
  expect(repo.filesOn(`muster/${id}`)).toContain("lib.txt");
  expect((await say(user, "show", "app")).stdout).toMatch(/Runs\n {2}Attempt 1: .*\n {2}Follow-up 1: /);

  expect((await say(user, "merge", id)).code).toBe(0);
  expect((await say(user, "comment", "app", "Hm.")).stdout).toMatch(/merged into main, so .* takes a new card\.\n$/);
});

test("with no server, an update says what came in, and exits as the card that it needs does", async () => {
  const user = newUser({ sandbox: false, profiles: { mender: { command: "echo both > shared.txt" } } });
  const { repo, id, files } = await night(user, [{ key: "a", run: "echo swarm > shared.txt" }]);
  repo.commit({ "new.txt": "" });
  expect(await say(user, "update", id)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/1 new commit of main/),
  });
  expect(files()).toContain("new.txt");
  expect((await say(user, "update", id)).stdout).toContain("has all of main already");

  repo.commit({ "shared.txt": "main\n" });
  expect(await say(user, "update", id)).toMatchObject({ code: 1, stderr: expect.stringContaining("The card update") });
  await say(user, "drop", "update", "--yes");
  const mended = await say(user, "update", id, "--profile", "mender", "--json");
  expect([mended.code, JSON.parse(mended.stdout)]).toMatchObject([0, { commits: 1, swarm: { status: "done" } }]);
  expect(repo.git("show", `muster/${id}:shared.txt`)).toBe("both");
});
