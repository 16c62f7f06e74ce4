import { expect, test } from "vitest";
import { serveOnRepository } from "../support/doubts";

test("a card that is dropped and restored adds no wait while it is off, and its timeline stays whole", async () => {
  const { server, planOf } = await serveOnRepository();
  const { id, cards } = await server.run({
    ...planOf([{ key: "a", run: "echo > a.txt; echo Wrote it." }]),
    workspace: "worktree",
  });
  async function timelineAfter(verb) {
    if (verb) await server.api[verb]({ id: cards[0].id });
    await server.settled({ id });
    const { startedAt, endedAt, criticalPath: path, runs } = await server.api.getTimeline({ id });
    expect([...path.map((step) => step.startedAt), endedAt]).toEqual([startedAt, ...path.map((step) => step.endedAt)]);
    return runs;
  }
  const before = await timelineAfter();
  expect(await timelineAfter("dropCard")).toEqual(before);
  expect((await server.api.getReport({ id })).waits.map(({ cause }) => cause)).not.toContain("person");
  expect(await server.api.getCard({ id: cards[0].id })).toMatchObject({
    ...{ dropped: true, handoff: { summary: "Wrote it." }, error: "A person dropped it." },
    ...{ trust: null, verifiedBy: [], reopenable: false },
  });
  expect((await server.api.listSwarms({})).swarms).toMatchObject([
    { counts: { cancelled: 1 }, dropped: 1, flagged: 0 },
  ]);
  const restored = await timelineAfter("undoDrop");
  expect(restored.map(({ label }) => label)).toEqual(["Attempt 1", "Merge"]);
  expect(restored[1].waits.map(({ cause }) => cause)).toContain("person");
  expect((await server.api.getReport({ id })).outcome).toMatch(/^Done in .*: 1 of 1 card done/);
});
