import { describe, expect, test } from "vitest";
import { card, cards, openBoard } from "../support/board";
import { GB, MB } from "../support/gauges";

const PROFILES = {
  coder: { command: "code" },
  outside: { external: true },
  reader: { model: "none/model" },
};
const ENDPOINTS = { none: { api: "openai", url: "http://127.0.0.1:1/v1", free: true } };

const configWith = (limits) => ({
  limits: { workers: 50, freeMemory: "1GB", ...limits },
  profiles: PROFILES,
  endpoints: ENDPOINTS,
});

/** What is free on it falls by what its live runs were last seen to hold. */
async function machineWith(free, limits) {
  const board = await openBoard(configWith(limits));
  const holds = new Map();
  const held = () => [...board.jobs.keys()].reduce((total, id) => total + (holds.get(id) ?? 0), 0);
  board.free = free;
  board.gauges.ram = {
    total: 20 * GB,
    get available() {
      return board.free - held();
    },
  };
  board.sample = async (bytes) => {
    for (const id of board.jobs.keys()) holds.set(id, bytes);
    board.runtime.dispatcher.noteMemory(Object.fromEntries(holds));
    await board.settle();
  };
  return board;
}

async function teach(board, bytes, more) {
  const swarm = await board.start({ cards: [card("first", more)] });
  await board.sample(bytes);
  await swarm.finish("first");
}

describe("a burst", () => {
  test("starts only as many as fit at the peak of like runs, before any has grown", async () => {
    const board = await machineWith(8 * GB);
    await teach(board, 2 * GB);
    const swarm = await board.start({ cards: cards("c", 50) });
    expect(swarm.running()).toEqual(["c1", "c2", "c3"]);
    expect(await swarm.waitingOn("c50")).toEqual({
      kind: "memory",
      text: 'Waiting for memory: such a run takes up to 2.0 GiB, and "limits.freeMemory" keeps 1.0 GiB free. It starts when enough comes free.',
    });
    expect((await board.api.getStatus()).shortOf).toBe("memory");

    // What they have taken is not counted twice.
    await board.sample(2 * GB);
    await swarm.finish("c1");
    expect(swarm.running()).toEqual(["c2", "c3", "c4"]);
    await swarm.finishAll();
    expect([await swarm.status(), (await board.api.getStatus()).shortOf]).toEqual(["done", null]);
  });

  test("of unknown runs starts a few, and then the rest once those are seen to stay small", async () => {
    const board = await machineWith(5 * GB);
    const swarm = await board.start({ cards: cards("c", 50) });
    expect(swarm.running()).toHaveLength(8);
    expect((await swarm.waitingOn("c9")).text).toMatch("such a run may take 512 MiB");
    for (let samples = 0; samples < 5; samples++) {
      await board.sample(5 * MB);
      await board.pass(0.5);
    }
    expect(swarm.running()).toHaveLength(50);
  });

  test("of unknown runs starts no more while those keep growing, whatever each one's command", async () => {
    const board = await machineWith(5 * GB);
    const swarm = await board.start({ cards: cards("c", 50).map(({ key }) => ({ key, run: `make ${key}` })) });
    for (const megabytes of [20, 60, 100, 150, 200, 300, 480, 480, 480, 480, 480]) {
      await board.sample(megabytes * MB);
      await board.pass(1);
    }
    expect(swarm.running()).toHaveLength(8);
  });

  test("of built-in agents is not held for what it is not known to take", async () => {
    const swarm = await (await machineWith(2 * GB)).start({ cards: cards("c", 50, { profile: "reader" }) });
    expect(swarm.running()).toHaveLength(50);
  });

  test("reads the machine once", async () => {
    const board = await machineWith(100 * GB);
    expect((await board.start({ cards: cards("c", 50) })).running()).toHaveLength(50);
    expect(board.gauges.readings).toBe(1);
  });
});

describe("what runs have taken", () => {
  test.each([
    ["command", {}],
    ["profile", { profile: "coder" }],
  ])("is remembered of a %s across a restart", async (_, more) => {
    const board = await machineWith(8 * GB);
    await teach(board, 3 * GB, more);
    await board.restart();
    expect((await board.start({ cards: cards("c", 9, more) })).running()).toEqual(["c1", "c2"]);
  });

  test("holds no run of another kind, but those behind it in its queue say why they wait", async () => {
    const board = await machineWith(8 * GB);
    await teach(board, 4 * GB, { run: "big" });
    await teach(board, MB);
    const swarm = await board.start({
      cards: [...cards("big", 2, { run: "big" }), card("small"), card("other", { profile: "coder" })],
    });
    expect(swarm.running()).toEqual(["big1", "other"]);
    expect((await swarm.waitingOn("small")).kind).toBe("memory");
  });

  test("is not learnt from a run that fails at once", async () => {
    const board = await machineWith(3 * GB);
    await (await board.start({ cards: [card("first")] })).fail("first");
    expect((await board.start({ cards: cards("c", 50) })).running()).toHaveLength(4);
  });
});

describe("with no memory to spare", () => {
  test("one run always starts, and the report says what the rest waited for", async () => {
    const board = await machineWith(0);
    const swarm = await board.start({ cards: cards("c", 2) });
    expect(swarm.running()).toEqual(["c1"]);
    await board.pass(3);
    await swarm.finish("c1", "c2");
    expect((await swarm.do("getReport")).waits).toMatchObject([{ cause: "memory", seconds: 3, cards: 1 }]);
  });

  test("a card starts once another program frees some, and nothing is committed meanwhile", async () => {
    const board = await machineWith(0);
    const swarm = await board.start({ cards: cards("c", 2) });
    let commits = 0;
    board.runtime.dispatcher.changed.listen(() => commits++);
    await board.pass(5);
    expect(commits).toBe(0);
    board.free = 4 * GB;
    await board.pass(0.5);
    expect(swarm.running()).toEqual(["c1", "c2"]);
  });

  test("a parent that waits holds up no child", async () => {
    const board = await machineWith(0);
    const swarm = await board.start({ cards: [card("parent", { profile: "coder" })] });
    const { children } = swarm.job("parent");
    const batch = await children.add({
      mode: "parallel",
      tasks: [{ key: "a", prompt: "a", profile: "coder", path: [] }],
    });
    await board.settle();
    expect(swarm.running()).toEqual(["parent"]);
    const waiting = children.waitFor(children.list(batch));
    await board.settle();
    await swarm.finish(swarm.running().find((key) => key !== "parent"));
    await waiting;
    await swarm.finish("parent");
    expect(await swarm.status()).toBe("done");
  });

  test("an external worker's card is neither held nor holds another", async () => {
    const board = await machineWith(0);
    const swarm = await board.start({ cards: [card("out", { profile: "outside" }), ...cards("c", 2)] });
    await board.runtime.dispatcher.claims
      .claim({ actor: { role: "owner", name: "owner" }, profile: "outside", takes: () => true }, AbortSignal.abort())
      .then((job) => board.history.push(job));
    expect((await swarm.card("out")).status).toBe("running");
    await swarm.finish("c1");
    expect(swarm.running()).toEqual(["c2"]);
  });

  test("the limit is live, and 0 turns it off", async () => {
    const board = await machineWith(0);
    const swarm = await board.start({ cards: cards("c", 3) });
    await board.configure(configWith({ freeMemory: 0 }));
    expect(swarm.running()).toHaveLength(3);
  });
});

test("by default a tenth of the machine's memory stays free", async () => {
  const swarm = await (await machineWith(3 * GB, { freeMemory: undefined })).start({ cards: cards("c", 9) });
  expect(swarm.running()).toHaveLength(2);
  expect((await swarm.waitingOn("c3")).text).toMatch("keeps 2.0 GiB free");
});
