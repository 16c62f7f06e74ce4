// npm run simulate -- [--seeds COUNT] [--from SEED]    plays many seeds, and names those that break a rule
// npm run simulate -- --replay SEED                    plays one, and prints every move and the board after it
import { inspect, parseArgs } from "node:util";
import { simulateQueue } from "./queue";
import { simulate } from "./simulate";
import { openStage } from "./stage";

const number = { type: "string" };
const { values } = parseArgs({ options: { seeds: number, from: number, replay: number } });
const replay = values.replay !== undefined;
const [from, count] = (replay ? [values.replay, 1] : [values.from ?? 1, values.seeds ?? 1000]).map(Number);
if (![from, count].every(Number.isSafeInteger)) throw new Error("--seeds, --from and --replay take whole numbers.");

const stage = openStage();
process.on("exit", stage.close);

const totals = { cards: 0, events: 0, entries: 0, broken: 0 };
for (let seed = from; seed < from + count; seed++) {
  try {
    const { cards, events } = await simulate(seed, stage, replay ? console.log : undefined);
    Object.assign(totals, { cards: totals.cards + cards, events: totals.events + events });
    totals.entries += (await simulateQueue(seed, replay ? console.log : undefined)).length;
  } catch (error) {
    totals.broken++;
    console.log(`Seed ${seed}: ${replay ? inspect(error) : error.message}`);
  }
}
const covered = `${totals.cards} cards, ${totals.events} events, ${totals.entries} entries of the merge queue`;
console.log(`${count} seeds, ${covered}: ${totals.broken} broke a rule.`);
process.exit(totals.broken > 0 ? 1 : 0);
