import { expect, inject, onTestFinished, test } from "vitest";
import { Deliveries } from "../../lib/fleet/deliveries";
import { Receiver } from "../../lib/fleet/temporal/receiver";
import { Sender } from "../../lib/fleet/temporal/sender";
import { Places } from "../../lib/fleet/worker/places";
import { systemClock } from "../../lib/system/clock";
import { newId } from "../../lib/system/ids";
import { eventually, newUser, until } from "../support/server";
import { installSdk, serveFleet } from "./support";

const DEMAND = { queue: "builds", profile: "far", board: "main" };

/** Its clock never rings, so only a claim ends a wait. */
function deliveriesTo(rooms) {
  const sent = [];
  const deliveries = new Deliveries({
    clock: { ...systemClock, after: () => () => {} },
    rooms: () => rooms,
    send: async (runIds) => void sent.push(runIds.join("")),
  });
  const claimed = new AbortController();
  const send = (runIds, demand = DEMAND) =>
    Promise.all([...runIds].map(async (id) => (await deliveries.join(id, demand, claimed.signal))()));
  return { sent, send, claimed };
}

test.each([
  [[8], ["abcdef"]],
  [
    [8, 8],
    ["abc", "def"],
  ],
  [
    [8, 2],
    ["ab", "cd", "ef"],
  ],
  [[], ["abcdef"]],
])("runs that start together are shared among machines with room for %j", async (rooms, shares) => {
  const { sent, send } = deliveriesTo(rooms);
  await send("abcdef");
  expect(sent).toEqual(shares);
});

test("runs gather while others like them are on their way, and hold up no other kind", async () => {
  const { sent, send, claimed } = deliveriesTo([8]);
  await send("a");
  const second = send("b");
  await send("x", { ...DEMAND, profile: "other" });
  const third = send("c");
  claimed.abort();
  await Promise.all([second, third]);
  expect(sent).toEqual(["a", "x", "bc"]);
});

test("a delivery that is too large for any machine goes from one to the next until all of it is claimed", async () => {
  const [{ home }, queue, settings] = [newUser(), newId(), { address: inject("temporalAddress") }];
  installSdk(home);
  const [sender, stop, claimed] = [new Sender(home, {}), new AbortController(), new Map()];
  onTestFinished(() => sender.close(stop.abort()));
  for (const identity of ["one", "two", "three"]) {
    const places = new Places(1);
    const claim = async (runId) => {
      const place = await places.take();
      if (claimed.has(runId)) place?.stepOut();
      else if (place) claimed.set(runId, identity);
      return place !== undefined;
    };
    const untilRoom = (signal) => places.untilRoom(signal);
    void new Receiver({ settings, queue, identity, home, env: {}, untilRoom, claim, log() {} }).receive(stop.signal);
  }
  await sender.send({ runIds: [newId(), newId(), newId()], queue, lifeMs: 120_000 }, settings);
  await eventually(() => [...claimed.values()].sort()).toEqual(["one", "three", "two"]);
});

test("a machine passes on the runs that its token does not allow, and none is deferred", async () => {
  const board = await serveFleet({ profiles: { far: { command: "true" }, other: { command: "true" } } });
  const { token } = await board.api.createToken({ name: "narrow", role: "worker", profiles: ["other"] });
  await board.addWorker("narrow", { token });
  await board.addWorker("wide");
  const cards = Array.from({ length: 6 }, (_, at) => ({
    key: `c${at}`,
    prompt: "Go.",
    after: at < 3 ? [] : [`c${at - 1}`],
  }));
  const swarm = await board.settled(await board.start({ profile: "far", cards }));
  for (const { id } of swarm.cards)
    expect((await board.api.getCard({ id })).runs).toMatchObject([{ machine: "wide", outcome: "handed_off" }]);
});

test("runs that start together fill machines of different sizes, and overfill none", async () => {
  const board = await serveFleet({ profiles: { far: { command: until("go") } } });
  await board.addWorker("small", { args: ["--workers", "2"] });
  await board.addWorker("large", { args: ["--workers", "5"] });
  const swarm = await board.start({ profile: "far", cards: Array(7).fill({ prompt: "Go." }) });
  const machines = async () => (await board.api.getSwarm({ id: swarm.id })).cards.map(({ machine }) => machine).sort();
  await eventually(machines).toEqual([...Array(5).fill("large"), "small", "small"]);
  board.user.write("go");
  expect((await board.settled(swarm)).status).toBe("done");
});
