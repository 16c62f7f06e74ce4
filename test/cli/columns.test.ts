import stringWidth from "string-width";
import { expect, onTestFinished, test } from "vitest";
import { clip } from "../../lib/cli/columns";
import { LiveProgress } from "../../lib/cli/run/live-progress";
import { describeResult } from "../../lib/cli/run/result";
import { printable } from "../../lib/cli/terminal";
import { serve } from "../support/server";

const TITLES = ["Plain", "検証して報告する", "👩‍👩‍👧 🇯🇵 🎉", "Cafe\u0301"];

function pretendTerminal(stream, more = {}) {
  const terminal = { isTTY: true, columns: 60, rows: 24, hasColors: () => true, ...more };
  const real = Object.fromEntries(Object.keys(terminal).map((name) => [name, stream[name]]));
  Object.assign(stream, terminal);
  onTestFinished(() => void Object.assign(stream, real));
}

/** The columns at which the lines that have the word have it. */
function placesOf(word, text) {
  const lines = printable(text).split("\n");
  return lines.filter((line) => line.includes(word)).map((line) => stringWidth(line.slice(0, line.indexOf(word))));
}

const widthOf = (text) => Math.max(...text.split("\n").map((line) => stringWidth(line)));

test.each([
  ["abcdef", 6, "abcdef"],
  ["abcdefg", 6, "abcde…"],
  ["検証する", 8, "検証する"],
  ["検証する", 6, "検証…"],
  ["👩‍👩‍👧👩‍👩‍👧", 4, "👩‍👩‍👧👩‍👩‍👧"],
  ["🇯🇵🇫🇷🇩🇪", 4, "🇯🇵…"],
  ["e\u0301e\u0301e\u0301", 2, "e\u0301…"],
])("%s in %d columns is %s", (text, width, clipped) => {
  expect(clip(text, width)).toBe(clipped);
});

test.each([1, 10])("a table of wide titles lines up and fits the terminal (%d)", async (times) => {
  pretendTerminal(process.stdout);
  const { plainTable } = await import("../../lib/cli/table");
  const rows = TITLES.map((title) => [title.repeat(times), "done"]);
  const text = plainTable(["title", "status"], rows);
  expect(placesOf("done", text)).toEqual(TITLES.map(() => placesOf("STATUS", text)[0]));
  expect(widthOf(text)).toBeLessThanOrEqual(60);
});

test("live progress and a result line up beside wide keys, and fit the terminal", async () => {
  const server = await serve();
  const run = `echo "Said ${"長".repeat(40)}"`;
  const phases = ["plain", "検証🔍"].map((name) => ({ name, cards: [{ key: name, run }] }));
  const swarm = await server.run({ title: "Wide", phases });

  pretendTerminal(process.stdout);
  const result = describeResult(swarm);
  const [cardLines] = result.split("\n\n");
  expect(placesOf("Said", cardLines)).toEqual([12, 12]);
  expect(widthOf(cardLines)).toBeLessThanOrEqual(60);
  expect(result).toContain("長".repeat(40));

  const frames = [];
  pretendTerminal(process.stderr, { write: (text) => frames.push(text) });
  const cards = swarm.cards.map((card) => ({ ...card, status: "running", activity: card.handoff.summary }));
  const progress = new LiveProgress({ ...swarm, cards }, "", { text: () => "", end() {} });
  onTestFinished(() => progress.end());
  await expect.poll(() => frames.join("")).toContain("Said");
  const drawn = frames.join("");
  expect(placesOf("0/1", drawn)).toEqual([36, 36]);
  expect(placesOf("Said", drawn)).toEqual([20, 20]);
  expect(drawn.match(/Said 長+…/g)).toHaveLength(2);
});
