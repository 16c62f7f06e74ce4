import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, serve } from "../support/server";

const LONG = `node -p '"é".repeat(20000) + process.env.MUSTER_CARD'`;
const READ = `node -p '
  const file = process.env.MUSTER_BRIEFING, { card, inputs } = JSON.parse(fs.readFileSync(file));
  const isWhole = inputs.slice(0, 3).every(({ from, summary }) => summary === "é".repeat(20000) + from);
  [card.key, inputs.length, isWhole, fs.statSync(file).birthtimeMs].join(" ")'`;

test("cards with the same inputs pass one briefing file on, each with its own card in it, unless one has spoilt it", async () => {
  const server = await serve();
  const spoil = `${READ}; chmod u+w "$MUSTER_BRIEFING"; printf X 1<> "$MUSTER_BRIEFING"`;
  const readers = [
    { key: "a-long-key", run: READ },
    { key: "b", run: READ },
    { key: "c", run: spoil },
    { key: "d", run: READ },
  ];
  const { cards } = await server.run({
    phases: [{ cards: Array(3).fill({ run: LONG }) }, { mode: "sequential", cards: readers }],
  });

  const said = cards.slice(3).map(({ handoff }) => handoff.summary.split(" "));
  expect(said.map((words) => words.slice(0, 3))).toEqual(
    readers.map(({ key }, index) => [key, index > 0 ? "4" : "3", "true"]),
  );
  const [first, second, third, fourth] = said.map((words) => words[3]);
  expect([second, third, fourth === first]).toEqual([first, first, false]);
  await eventually(() => readdirSync(server.user.home.live)).toEqual([]);
});

test("a check reads the briefing as it was given, whatever its worker did to the file", async () => {
  const server = await serve();
  const check = `grep -q '"inputs"' "$MUSTER_BRIEFING"`;
  const runs = ['rm -f "$MUSTER_BRIEFING"', 'chmod u+w "$MUSTER_BRIEFING"; echo > "$MUSTER_BRIEFING"'];
  expect((await server.run({ cards: runs.map((run) => ({ run, check })) })).status).toBe("done");
});
