import assert from "node:assert/strict";
import { openBoard } from "./in-process.js";
import { percentile } from "./measure.js";

const ROUNDS = 5;

/** Empty cards between a card that lists files and one that joins them: made by `each`, and written out. In milliseconds. */
export async function costOfItems(count) {
  const files = Array.from({ length: count }, (_, index) => `src/features/part-${index}/index.ts`);
  const shapes = {
    items: { middle: [{ key: "do", each: "find.files" }], data: { files } },
    // They need no list, and would each be handed the whole of it.
    plain: { middle: files.map((title, index) => ({ key: `c${index}`, title, after: ["find"] })), data: null },
  };
  const samples = { items: [], plain: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, shape] of Object.entries(shapes)) samples[name].push(await measure(shape, count));
  const median = (own, field) =>
    percentile(
      own.map((sample) => sample[field]),
      0.5,
    );
  const medianOf = (own) => ({ wall: median(own, "wall"), processor: median(own, "processor") });
  return { items: medianOf(samples.items), plain: medianOf(samples.plain) };
}

async function measure({ middle, data }, count) {
  let runs = 0;
  const work = ({ briefing }) => {
    runs++;
    return briefing.card.key === "find" ? data : null;
  };
  const board = await openBoard({ work, config: { delegation: { maxCards: count } } });
  const before = process.cpuUsage();
  const wall = await board.run([{ key: "find" }, ...middle, { key: "join", after: middle.map(({ key }) => key) }]);
  const { user, system } = process.cpuUsage(before);
  await board.close();
  assert.equal(runs, count + 2);
  return { wall, processor: (user + system) / 1000 };
}
