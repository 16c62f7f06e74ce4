import { expect, test } from "vitest";
import { archiveOf, bring, busySwarm, viewsOf } from "./support";

test("a swarm that is here already is copied to another board with its history and files, and both go on alone", async () => {
  const swarm = await busySwarm();
  const { board } = swarm;
  const archive = await archiveOf(swarm);
  const before = await viewsOf(board, swarm.id);
  expect((await bring(board, archive, { board: "second" })).swarms).toMatchObject([
    { skipped: true, board: "default" },
  ]);

  const { swarms } = await bring(board, archive, { board: "second", copy: true });
  expect(swarms).toMatchObject([{ skipped: false, board: "second", status: "paused" }]);
  const copy = board.swarm(swarms[0].id);
  const copied = await viewsOf(board, copy.id);
  const filesOf = ({ artifacts, transcripts }) => [artifacts, transcripts.map(({ entries }) => entries)];
  expect(filesOf(copied)).toEqual(filesOf(before));
  const exported = JSON.stringify({ ...(await archiveOf(copy)).swarms[0], files: [] });
  for (const { id } of [swarm, ...before.cards, ...archive.swarms[0].runs]) expect(exported).not.toContain(id);
  const [{ id: attachment }] = (await copy.card("send")).attachments;
  expect(await (await copy.do("downloadAttachment", "send", { attachment })).text()).toBe("a\nb");

  await copy.do("resumeSwarm");
  // Its command was cut short by the export, and waits for a person.
  await copy.do("retrySwarm");
  await copy.finishAll();
  expect([await copy.status(), await swarm.status()]).toEqual(["done", "running"]);
});
