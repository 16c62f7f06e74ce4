import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pathWhereGitFails, repositoryIn, stallingProgram } from "../support/repository";
import { eventually, serve } from "../support/server";
import { pair } from "./support";

/** A card whose worktree cannot be checked out (smudge), or whose work cannot be committed (clean). */
async function stuckIn(filter, more) {
  const stall = stallingProgram(`filter.slow.${filter}`);
  const server = await serve({}, stall.env);
  const attributes = `${filter === "clean" ? "new" : "old"}.txt filter=slow\n`;
  const repo = repositoryIn(server.user.root, { ".gitattributes": attributes, "old.txt": "old\n" });
  const cards = [{ run: `echo new > new.txt; echo >> ${join(server.user.dir, "worked")}`, attempts: 1, ...more }];
  const swarm = await server.start({ dir: repo.dir, workspace: "worktree", cards });
  await stall.reached();
  const locks = () => readdirSync(join(repo.dir, ".git"), { recursive: true }).filter((name) => name.endsWith(".lock"));
  const { id } = swarm.cards[0];
  const outcome = async (next = server) => (await next.api.getCard({ id })).runs[0].outcome;
  const expectEnded = async () => expect([await stall.survivors(), locks()]).toEqual([[], []]);
  const expectMerged = async (next = server) => {
    expect((await next.settled(swarm)).status).toBe("done");
    expect(repo.git("show", `muster/${swarm.id}:new.txt`)).toBe("new");
  };
  return { server, stall, id, locks, outcome, expectEnded, expectMerged };
}

describe.each(["clean", "smudge"])("a %s filter that hangs is ended, and leaves no lock, at", (filter) => {
  test("the card's timeout", async () => {
    const { server, stall, id, expectEnded, expectMerged } = await stuckIn(filter, { timeout: 4 });
    expect((await server.api.getCard({ id, wait: 80 })).error).toContain("timed out");
    await expectEnded();
    stall.release();
    await server.api.retryCard({ id });
    await expectMerged();
  });

  test("a cancel", async () => {
    const { server, stall, id, locks, outcome, expectEnded, expectMerged } = await stuckIn(filter);
    expect(locks()).toEqual([expect.stringContaining("index.lock")]);
    await server.api.cancelCard({ id });
    await eventually(outcome).toBe("cancelled");
    await expectEnded();
    stall.release();
    await server.api.retryCard({ id });
    await expectMerged();
  });

  test("a shutdown", async () => {
    const { server, stall, expectEnded, expectMerged } = await stuckIn(filter);
    await server.kill("SIGTERM");
    await expectEnded();
    stall.release();
    await expectMerged(await server.user.serve());
    expect(server.user.read("worked")).toBe("\n");
  });
});

test("a merge that hangs is cancelled, and a retry merges the work of both cards", async () => {
  const stall = stallingProgram("filter.slow.smudge");
  const server = await serve({}, stall.env);
  const repo = repositoryIn(server.user.root, { ".gitattributes": "a.txt filter=slow\n" });
  const [a, b] = pair("echo a > a.txt", "echo b > b.txt");
  const cards = [a, { ...b, check: "true" }];
  const swarm = await server.start({ dir: repo.dir, workspace: "worktree", cards });
  const { id } = swarm.cards[1];
  await stall.reached();
  await server.api.cancelCard({ id });
  await eventually(async () => (await server.api.getCard({ id })).runs[0].outcome).toBe("cancelled");
  expect(await stall.survivors()).toEqual([]);
  stall.release();
  await server.api.retryCard({ id });
  expect((await server.settled(swarm)).status).toBe("done");
  expect(repo.git("show", `muster/${swarm.id}:a.txt`, `muster/${swarm.id}:b.txt`)).toBe("a\nb");
});

test("the git that a killed server left hanging is ended by the next", async () => {
  const { server, stall, outcome, expectEnded } = await stuckIn("clean");
  await server.api.pauseSwarm({ id: (await server.api.listSwarms({})).swarms[0].id });
  await server.kill();
  expect(await stall.survivors()).toHaveLength(3);
  expect(await outcome(await server.user.serve())).toBe("interrupted");
  await expectEnded();
});

test("a push whose hook hangs does not outlive the server", async () => {
  const stall = stallingProgram("unused.setting");
  const server = await serve();
  const repo = repositoryIn(server.user.root);
  repo.git("init", "--bare", "../remote.git");
  repo.git("remote", "add", "origin", "../remote.git");
  symlinkSync(stall.program, join(repo.dir, ".git", "hooks", "pre-push"));
  const { id } = await server.run({ dir: repo.dir, workspace: "worktree", cards: [{ run: "touch new.txt" }] });
  server.api.mergeSwarm({ id, push: "origin" }).catch(() => {});
  await stall.reached();
  await server.kill("SIGTERM");
  await eventually(stall.survivors).toEqual([]);
});

/** A swarm that changes three files, and a checkout in which the last of them passes through this filter. */
async function aboutToMerge(filter) {
  const server = await serve();
  const repo = repositoryIn(server.user.root, {
    ".gitattributes": "z.txt filter=odd\n",
    "a.txt": "old",
    "z.txt": "old",
  });
  const cards = [{ run: "echo new | tee a.txt b.txt z.txt" }];
  const { id } = await server.run({ dir: repo.dir, workspace: "worktree", cards });
  for (const [name, value] of Object.entries({ smudge: filter, clean: "cat", required: "true" }))
    repo.git("config", `filter.odd.${name}`, value);
  return { server, repo, merge: () => server.api.mergeSwarm({ id }) };
}

test("a merge that fails half way leaves the user's checkout as it was", async () => {
  const { repo, merge } = await aboutToMerge("false");
  await expect(merge()).rejects.toThrow("Nothing was changed");
  expect(repo.git("status", "--porcelain")).toBe("");
  repo.git("config", "filter.odd.smudge", "cat");
  await merge();
  expect(repo.git("show", "HEAD:z.txt")).toBe("new");
});

test("a merge into the user's checkout is finished, though the server stops", async () => {
  const stall = stallingProgram("unused.setting");
  const { server, repo, merge } = await aboutToMerge(stall.program);
  merge().catch(() => {});
  await stall.reached();
  await server.kill("SIGTERM");
  stall.release();
  await eventually(stall.survivors).toEqual([]);
  expect([repo.git("status", "--porcelain"), repo.git("show", "HEAD:z.txt")]).toEqual(["", "new"]);
});

test("a question that git fails to answer does not reset a branch that holds work", async () => {
  const server = await serve({}, { PATH: pathWhereGitFails("rev-parse", 'echo "$*" | grep -qsf ~/project/broken') });
  const repo = repositoryIn(server.user.root);
  const run = "[ -e work.txt ] || { touch work.txt; false; }";
  const swarm = await server.run({ dir: repo.dir, workspace: "worktree", cards: [{ run, attempts: 1 }] });
  const { id, workspace, branch } = await server.api.getCard({ id: swarm.cards[0].id });
  repo.git("worktree", "remove", "--force", workspace);
  server.user.write("broken", branch);
  await server.api.retryCard({ id });
  expect((await server.api.getCard({ id, wait: 80 })).error).toContain("out of order");
  expect([repo.filesOn(branch), existsSync(workspace)]).toEqual([["shared.txt", "work.txt"], false]);
});
