import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backUp } from "../../lib/features/upkeep/backup";
import { restore } from "../../lib/server/restore";
import { automatedBoard, openReceiver } from "../automation/support";
import { card, openBoard } from "../support/board";
import { tempDir } from "../support/temp";

const DAY = 24 * 3600;
const agesOf = (age) => ({ shelve: age, logs: age, events: age, workspaces: age });
const NOTHING = { shelved: 0, logs: 0, events: 0, workspaces: 0 };

/** Holds the pruning to its preview, and to the events that it has really deleted. */
async function pruneAsPreviewed({ api }, ages) {
  const events = async () => (await api.listEvents({})).events.map(({ id }) => id);
  const before = await events();
  const preview = await api.prune({ ...ages, dryRun: true });
  expect(await events()).toEqual(before);
  expect(await api.prune(ages)).toEqual({ ...preview, dryRun: false });
  const after = new Set(await events());
  expect(before.filter((id) => !after.has(id))).toHaveLength(preview.events);
  return preview;
}

async function finishedSwarm(board) {
  const swarm = await board.start({ cards: [card("a")] });
  await swarm.finish("a");
  return swarm;
}

describe("a pruning does what its preview says", () => {
  test("with a webhook, which has yet to hear of the shelving", async () => {
    const board = await automatedBoard({ webhooks: { team: { url: (await openReceiver()).url, on: ["failed"] } } });
    await finishedSwarm(board);
    expect((await pruneAsPreviewed(board, agesOf(0))).events).toBeGreaterThan(0);
  });

  test("of a swarm that was pruned, brought back and changed", async () => {
    const board = await openBoard();
    const swarm = await finishedSwarm(board);
    await pruneAsPreviewed(board, agesOf(0));
    await board.pass(DAY);
    await swarm.do("unshelveSwarm");
    await swarm.do("commentCard", "a", { text: "Look again." });
    expect(await pruneAsPreviewed(board, agesOf(0))).toMatchObject({ shelved: 1, events: 1 });
  });

  test("when the last event is a routine one, which the shelving would follow", async () => {
    const board = await openBoard();
    await finishedSwarm(board);
    const { dispatcher } = board.runtime;
    await dispatcher.change({ role: "owner", name: "owner" }, (tx) => tx.record("webhook.attempted", null, null));
    expect((await pruneAsPreviewed(board, agesOf(0))).shelved).toBe(1);
  });
});

describe("every age counts anew from", () => {
  const AGES = agesOf("30d");
  async function expectFullTime(board) {
    await board.pass(29 * DAY);
    expect(await pruneAsPreviewed(board, AGES)).toMatchObject(NOTHING);
    await board.pass(2 * DAY);
    const { shelved, events } = await pruneAsPreviewed(board, AGES);
    expect([shelved > 0, events > 0]).toEqual([true, true]);
  }

  test("bringing a swarm back, and the swarm that it waits for", async () => {
    const board = await openBoard();
    const swarm = await board.start({ cards: [card("a")] });
    await swarm.do("cancelSwarm");
    const { swarmId } = await board.api.createCard({ card: card("waiter", { after: [swarm.idOf("a")] }) });
    await board.settle();
    await board.pass(40 * DAY);
    expect((await board.api.prune({ shelve: "30d" })).shelved).toBe(2);
    await board.api.unshelveSwarm({ id: swarmId });
    await board.restart();
    await expectFullTime(board);
  });

  test("an import", async () => {
    const [board, other] = [await openBoard(), await openBoard()];
    const { id } = await finishedSwarm(board);
    const archive = JSON.parse(await (await board.api.exportSwarm({ id })).text());
    await other.pass(40 * DAY);
    await other.api.importArchive({ archive, allowCommands: true });
    await expectFullTime(other);
  });

  test("the restoring of a backup", async () => {
    const [board, other] = [await openBoard(), await openBoard()];
    await finishedSwarm(board);
    const { path } = await backUp(board.home, join(tempDir(), "copy.db"));
    await other.pass(40 * DAY);
    other.kill();
    await restore(path, other.home, other.clock.now());
    await other.boot();
    await expectFullTime(other);
  });

  test("a return from the trash", async () => {
    const board = await openBoard();
    const swarm = await finishedSwarm(board);
    const [{ id }] = (await swarm.do("attachFile", "a", { name: "a.txt", content: btoa("a") })).attachments;
    await board.pass(40 * DAY);
    await swarm.do("removeAttachment", "a", { attachment: id });
    await board.api.restoreFromTrash({ entry: id });
    await expectFullTime(board);
  });
});
