import { describe, expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { serve } from "../support/server";
import { pair } from "./support";

/** A real server, with the card `b` stuck at one stage for the first and only time, having left litter there. */
async function stuckAt(stage) {
  const server = await serve();
  const repo = repositoryIn(server.user.root);
  const stick = `[ $MUSTER_CARD = a ] || [ -e ~/project/stuck ] || { touch $litter; echo > ~/project/stuck; sleep 600; }`;
  const at = (name) => (name === stage ? `litter=${name}.tmp; ${stick}` : "true");
  const check = `if [ -e a.txt ]; then ${at("merge")}; else ${at("check")}; fi`;
  const cards = pair("touch a.txt", `touch b.txt; ${at("work")}; rm -f work.tmp; echo >> ~/project/worked`, {
    check,
    attempts: 2,
  });
  const swarm = await server.start({ dir: repo.dir, setup: at("setup"), cards });
  await server.user.lines("stuck");
  const leftBy = ({ status, git }) => [status, repo.filesOn(git.branch), repo.branches().length, repo.worktrees()];
  return { server, swarm, leftBy };
}

const CLEAN = ["done", ["a.txt", "b.txt", "shared.txt"], 2, 1];

describe.each(["setup", "work", "check", "merge"])("at the %s stage", (stage) => {
  test("a killed server's successor finishes the card, and repeats no finished work", async () => {
    const { server, swarm, leftBy } = await stuckAt(stage);
    await server.kill();
    expect(leftBy(await (await server.user.serve()).settled(swarm))).toEqual(CLEAN);
    expect(server.user.read("worked")).toBe("\n");
  });

  test("a card is cancelled and retried", async () => {
    const { server, swarm, leftBy } = await stuckAt(stage);
    await server.api.cancelCard({ id: swarm.cards[1].id });
    await server.api.retryCard({ id: swarm.cards[1].id });
    expect(leftBy(await server.settled(swarm))).toEqual(CLEAN);
  });
});

test("what a check left when its server was killed is not work, even if the card then starts again", async () => {
  const { server, swarm, leftBy } = await stuckAt("check");
  await server.api.pauseSwarm({ id: swarm.id });
  await server.kill();
  const next = await server.user.serve();
  await next.api.cancelCard({ id: swarm.cards[1].id });
  await next.api.retryCard({ id: swarm.cards[1].id });
  await next.api.resumeSwarm({ id: swarm.id });
  expect(leftBy(await next.settled(swarm))).toEqual(CLEAN);
});

test("a timeout that is not the worker's says where it came", async () => {
  const server = await serve();
  const plan = { dir: repositoryIn(server.user.root).dir, workspace: "worktree", rehearse: false, setup: "sleep 600" };
  const { cards } = await server.run({ ...plan, cards: [{ run: "true", timeout: 1 }] });
  expect(cards[0].error).toContain("timed out after 1 second, while its workspace was being set up.");
});
