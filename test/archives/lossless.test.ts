import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../lib/board/refusal";
import { card, openBoard } from "../support/board";
import { archiveOf, asRun, bring, busySwarm, config, finishWithFile, meter, viewsOf } from "./support";

const words = fc.string({ unit: "grapheme", maxLength: 12 }).map((text) => `é "${text}"\r\n`);

const phases = fc.array(
  fc.record({
    mode: fc.constantFrom("parallel", "sequential"),
    barrier: fc.boolean(),
    onFailure: fc.constantFrom("stop", "continue"),
    cards: fc.array(fc.record({ title: words, links: fc.array(fc.nat(), { maxLength: 2 }) }), {
      minLength: 1,
      maxLength: 3,
    }),
  }),
  { minLength: 1, maxLength: 3 },
);

const MOVES = {
  finish: [["running"], (swarm, key, text) => finishWithFile(swarm, key, text)],
  fail: [["running"], (swarm, key, text) => swarm.fail(key, text)],
  spend: [["running"], (swarm, key) => meter(swarm, key)],
  delegate: [
    ["running"],
    (swarm, key, prompt) => asRun(swarm, key, "delegate", { tasks: [{ prompt, profile: "hand" }], wait: 0 }),
  ],
  comment: [["queued", "running", "done"], (swarm, key, text) => swarm.do("commentCard", key, { text })],
  cancel: [["queued", "running"], (swarm, key) => swarm.do("cancelCard", key)],
  retry: [["failed", "cancelled"], (swarm, key) => swarm.do("retryCard", key)],
  restart: [["running"], (swarm) => swarm.board.restartAndRetry()],
};

const moves = fc.array(fc.tuple(fc.constantFrom(...Object.keys(MOVES)), fc.nat(), words), { minLength: 6 });

function planOf(shapes) {
  let made = 0;
  const cardOf = ({ title, links }) => {
    const after = made === 0 ? [] : links.map((link) => `c${link % made}`);
    return card(`c${made++}`, { title, after, profile: "hand", attempts: 2 });
  };
  return { workers: 2, phases: shapes.map((phase) => ({ ...phase, cards: phase.cards.map(cardOf) })) };
}

test("whatever befell a random plan, another home shows the same of it, and exports the same", async () => {
  const [here, there] = [await openBoard(config), await openBoard(config)];
  const property = fc.asyncProperty(phases, moves, fc.boolean(), async (shapes, script, cancelled) => {
    const swarm = await here.start(planOf(shapes));
    for (const [move, choice, text] of script) {
      const [statuses, make] = MOVES[move];
      // A parent that has handed off is running still, with no worker, until its children end.
      const fits = ({ key, status }) =>
        statuses.includes(status) && (status !== "running" || swarm.running().includes(key));
      const cards = (await swarm.result()).cards.filter((each) => !each.parent && fits(each));
      if (cards.length > 0) await make(swarm, cards[choice % cards.length].key, text);
      await here.pass(1.5);
    }
    if (cancelled && (await swarm.status()) !== "done") await swarm.do("cancelSwarm");
    while ((await swarm.status()) === "running") await swarm.finishAll().then(() => here.pass(5));

    const archive = await archiveOf(swarm);
    await bring(there, archive);
    expect(await viewsOf(there, swarm.id)).toEqual(await viewsOf(here, swarm.id));
    expect(await archiveOf(there.swarm(swarm.id))).toEqual(archive);
    expect(there.history).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
});

function placesIn(value, path = []) {
  if (typeof value !== "object" || value === null) return [];
  // A profile has many fields, which would take most of the mutations.
  return Object.entries(value).flatMap(([key, item]) => [
    { path: [...path, key], item },
    ...(key === "profile" || key === "data" ? [] : placesIn(item, [...path, key])),
  ]);
}

test("no mutated archive crashes or hangs the import, starts a card, or leaves part of a swarm behind", async () => {
  const original = await archiveOf(await busySwarm());
  const places = placesIn(original);
  const odd = [undefined, null, -1, 0, 0.5, 1e308, "", "../../x", "a\0", true, [], {}, "done", "failed", "running"];
  const mutation = fc.tuple(fc.nat(places.length - 1), fc.nat(), fc.constantFrom("odd", "alike", "alike", "list"));
  const board = await openBoard(config);
  const state = () => [board.runtime.store.events.lastId(), readdirSync(board.home.root, { recursive: true }).sort()];
  await bring(board, original);
  const tally = { imported: 0, refused: 0 };
  let round = 0;

  const property = fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 2 }), async (mutations) => {
    const archive = structuredClone(original);
    for (const [at, choice, kind] of mutations) {
      const { path, item } = places[at];
      const alike = places.filter((each) => each.path.at(-1) === path.at(-1)).map((each) => each.item);
      const lists = Array.isArray(item) ? [[...item, ...item], item.toReversed(), item.slice(1)] : odd;
      const values = { odd, alike, list: lists }[kind];
      const owner = path.slice(0, -1).reduce((value, key) => value?.[key], archive);
      if (owner && typeof owner === "object")
        Reflect.set(owner, path.at(-1), structuredClone(values[choice % values.length]));
    }
    // New ids each time, or the swarm would be skipped as one that is here already.
    const suffix = String(round++).padStart(5, "0");
    const ids = new RegExp(places.flatMap(({ path, item }) => (path.at(-1) === "id" ? item : [])).join("|"), "g");
    const fresh = JSON.parse(JSON.stringify(archive).replace(ids, (id) => id.slice(0, 6) + suffix));

    const before = state();
    const outcome = await bring(board, fresh).catch((error) => error);
    if (outcome instanceof Error) {
      if (!(outcome instanceof Refusal)) throw outcome;
      tally.refused++;
      expect(state()).toEqual(before);
    } else {
      tally.imported++;
      for (const { id } of outcome.swarms) {
        for (const read of ["getSwarm", "getReport", "getTimeline", "exportSwarm"]) await board.api[read]({ id });
      }
    }
    expect([board.history, board.runtime.dispatcher.error]).toEqual([[], null]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true });
  expect(Math.min(tally.imported, tally.refused)).toBeGreaterThan(30);
});
