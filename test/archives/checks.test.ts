import { expect, test } from "vitest";
import { boardOnRepository } from "../trust/support";
import { bring, textOf } from "./support";

test("an imported swarm runs no check by itself, and never one that only a run's record names", async () => {
  const source = await boardOnRepository();
  const { id } = await source.finish([{ run: "touch a" }]);
  const archive = JSON.parse(await textOf(source.api.exportSwarm({ id })));
  Object.assign(archive.swarms[0], { status: "running", finalCheck: "running" });
  archive.swarms[0].runs[0].profile.check = "false";
  const board = await boardOnRepository();
  await bring(board, archive);
  expect(await board.settled({ id })).toMatchObject({
    checking: false,
    flagged: 0,
    warnings: [expect.stringContaining("A merge checks it")],
  });
  expect((await board.api.mergeSwarm({ id })).git.merged.into).toBe("main");
});
