import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Dispatcher } from "../../lib/dispatcher/dispatcher";
import { LivePeers } from "../../lib/dispatcher/peers";
import { Graph } from "../../lib/scheduler/graph";
import { Holds } from "../../lib/scheduler/holds";
import { ReadyQueue } from "../../lib/scheduler/ready-queue";
import { Slots } from "../../lib/scheduler/slots";
import { Transaction } from "../../lib/store/transaction";
import { plant } from "./plant";
import { simulate } from "./simulate";
import { openStage } from "./stage";

afterEach(() => vi.restoreAllMocks());

async function play(from, count) {
  const stage = openStage();
  onTestFinished(stage.close);
  let cards = 0;
  for (let seed = from; seed < from + count; seed++) {
    const covered = await simulate(seed, stage).catch((error) => {
      throw new Error(`${error.message} See it with \`npm run simulate -- --replay ${seed}\`.`, { cause: error });
    });
    cards += covered.cards;
  }
  return cards;
}

test.each([1, 51, 101, 151, 201, 251])("every rule holds on the 50 seeds from %i", async (from) => {
  expect(await play(from, 50)).toBeGreaterThan(250);
});

test("a seed makes the same moves every time", async () => {
  const stage = openStage();
  onTestFinished(stage.close);
  const [first, second] = [[], []];
  for (const log of [first, second]) await simulate(7, stage, (line) => log.push(line));
  expect(first.length).toBeGreaterThan(30);
  expect(second).toEqual(first);
});

const BUGS = {
  // A card waits for only the first of the cards that it comes after.
  order: () =>
    plant(Graph, "prepare", (real, graphs) => {
      const firstLinks = (links) => links.filter(({ cardId }, index) => links[index - 1]?.cardId !== cardId);
      return real(graphs.map((graph) => ({ ...graph, dependencies: firstLinks([...graph.dependencies]) })));
    }),
  // A profile's own limit is overlooked.
  limits: () => plant(Slots, "busyFor", () => 0),
  // A card whose pause is over is not woken until a second later.
  "no idling": () => {
    let wokenAt = 0;
    plant(ReadyQueue, "wake", (real, now) => {
      wokenAt = now;
      real(now - 1000);
    });
    // Left at a time that has passed, the alarm would ring for ever.
    plant(ReadyQueue, "nextWakeAt", (real) => (real() <= wokenAt ? real() + 1000 : real()));
  },
  // Cards that were sent back with a conflict resolve it side by side.
  conflicts: () => plant(Holds, "on", (real, node) => (real(node)?.kind === "conflict_turn" ? undefined : real(node))),
  // A change is committed without its event.
  durability: () => plant(Transaction, "record", (real, type, ...rest) => type === "card.done" || real(type, ...rest)),
  // A wait for a reply outlasts its time.
  waits: () => plant(LivePeers, "waitForReply", (real, to, seconds, ...rest) => real(to, seconds * 10, ...rest)),
  // The items of a list are made in the wrong order.
  members: () =>
    plant(Transaction, "addBatch", (real, batch, parent, children, links) => {
      const itemAt = (index) => children.at(-1 - index).item;
      real(
        batch,
        parent,
        children.map((child, index) => ({ ...child, item: itemAt(index) })),
        links,
      );
    }),
  // Something throws after a commit.
  "no stray errors": () =>
    plant(Dispatcher, "committed", (real, facts) => {
      real(facts);
      if (facts.some(({ card }) => card?.status === "done")) throw new Error("It broke.");
    }),
};

test.each(Object.keys(BUGS))('a bug planted in the rule "%s" is found', async (rule) => {
  BUGS[rule]();
  await expect(play(1, 100)).rejects.toThrow(`The rule "${rule}" is broken`);
});
