import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openBoard } from "../support/board";
import { bring, viewsOf } from "./support";

/** Archives that earlier releases exported. Never edit one. Commit 3058f29 made version-1.json, of the board in 0003.sql. */
const STORED = join(import.meta.dirname, "released");

test.each(readdirSync(STORED))("%s imports whole, and starts nothing", async (file) => {
  const [board, archive] = [await openBoard(), JSON.parse(readFileSync(join(STORED, file), "utf8"))];
  expect((await bring(board, archive)).swarms).toHaveLength(archive.swarms.length);
  for (const { id, title, cards } of archive.swarms) {
    const views = await viewsOf(board, id);
    expect(views.result.title).toBe(title);
    expect(views.cards.map(({ key }) => key)).toEqual(cards.map(({ key }) => key));
    for (const [index, { status, handoff }] of cards.entries()) {
      if (status === "done") expect(views.cards[index].handoff?.summary).toBe(handoff?.summary);
      if (status !== "running") expect(views.cards[index].status).toBe(status);
    }
  }
  expect(board.history).toEqual([]);
});
