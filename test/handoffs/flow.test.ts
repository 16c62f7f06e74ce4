import { expect, test } from "vitest";
import { receiversOf, sourcesOf } from "../../components/handoffs/parties";
import { rowsOf, tallyOf } from "../../components/handoffs/rows";
import { Flow, passageOf } from "../../lib/contract/flow";
import { perform } from "../../lib/server/perform";
import { config, playContest, playItems } from "../fan-out/scripted";
import { card, cards, openBoard, start } from "../support/board";

/** The swarm as the view words it. */
async function read(swarm) {
  const result = await swarm.result();
  const flow = new Flow(result);
  const named = (key) => result.cards.find((each) => each.key === key);
  const words = (parties) =>
    parties.map(({ label, mentions }) => `${label} ${mentions.map((each) => each.name ?? each.key).join(", ")}`);
  return {
    ...result,
    flow,
    named,
    from: (key) => words(sourcesOf(named(key), flow)),
    to: (key) => words(receiversOf(named(key), flow)),
    order: (keeps = () => true) => rowsOf(result.phases, flow, keeps).map((row) => row.card?.key ?? row.phase.name),
  };
}

/** Holds what is said of every card that has run to the briefing that it really got. Children come by another way. */
async function expectTruth(swarm) {
  const { flow, named } = await read(swarm);
  const jobs = swarm.board.history.filter(({ run }) => run.purpose === "work");
  expect(jobs.length).toBeGreaterThan(2);
  for (const { briefing } of jobs) {
    const to = named(briefing.card.key);
    const said = flow.sourcesOf(to).filter((from) => from.parentId !== to.id && passageOf(from, to) === "given");
    expect([to.key, said.map(({ key }) => key)]).toEqual([to.key, briefing.inputs.map(({ from }) => from)]);
    for (const from of said) expect(flow.receiversOf(from)).toContain(to);
  }
}

test("`after`, barriers and sequences are told as the engine gives them", async () => {
  const swarm = await start({
    phases: [
      { name: "Survey", cards: cards("s", 5) },
      { name: "Build", cards: [card("late", { after: "named" }), card("named", { after: "s2" }), card("open")] },
      { name: "Ship", mode: "sequential", cards: [card("one"), card("two"), card("three", { after: "s1" })] },
      { name: "Aside", barrier: false, cards: [card("free")] },
    ],
  });
  const before = await read(swarm);
  expect(before.order().join(" ")).toBe("Survey s1 s2 s3 s4 s5 Build named late open Ship one two three Aside free");
  expect(before.order(({ key }) => key === "two")).toEqual(["Ship", "two"]);
  expect(before.from("open")).toEqual(["Will get from all 5 of Survey"]);
  expect(before.to("s2")).toEqual(["Will go to named, open"]);

  await swarm.finishAll();
  await expectTruth(swarm);
  const after = await read(swarm);
  expect(after.from("two")).toEqual(["From late, named, open, one"]);
  expect(after.from("three")).toEqual(["From s1"]);
  expect([after.from("free"), after.to("two")]).toEqual([[], []]);
});

test("a failure passes on only its error, a surplus card nothing, and a retry comes too late", async () => {
  const swarm = await start({
    phases: [
      { name: "Race", need: 1, cards: cards("r", 2) },
      { name: "Try", onFailure: "continue", cards: [...cards("t", 5), card("stuck", { after: "t1" })] },
      {
        name: "End",
        mode: "sequential",
        onFailure: "continue",
        cards: [card("first"), card("held", { after: "t1" }), card("last")],
      },
    ],
  });
  await swarm.finish("r1");
  await expect.poll(() => swarm.running()).toContain("t1");
  await swarm.fail("t1");
  await swarm.finishAll();
  await expectTruth(swarm);
  const { from, to, cards: all } = await read(swarm);
  expect([from("t2"), to("r2")]).toEqual([["From r1"], []]);
  expect(from("first")).toEqual(["From 4 of the 6 in Try", "Started ahead of stuck", "Only the error of t1"]);
  expect(to("t1")).toEqual(["Its error went to first, last", "Was meant for stuck, held"]);
  expect(tallyOf(all)).toBe("7 handed off · 2 gave nothing · 2 to come");

  await swarm.board.pass(1);
  await swarm.do("retryCard", "t1");
  await swarm.finish("t1");
  expect((await read(swarm)).to("t1")).toContain("Too late for first, last");
});

test("children hand to their parent, and to the next of a sequential batch", async () => {
  const profiles = { boss: { command: "true" }, hand: { command: "true" } };
  const swarm = await start(
    { phases: [{ cards: [card("brief")] }, { cards: [card("lead", { profile: "boss" })] }] },
    { profiles },
  );
  await swarm.finish("brief");
  const call = {
    ...swarm.board.runtime,
    actor: { role: "run", name: swarm.job("lead").run.id },
    signal: new AbortController().signal,
  };
  for (const [mode, keys] of Object.entries({ sequential: ["a", "b"], parallel: ["c", "d"] })) {
    const tasks = keys.map((key) => ({ key, prompt: "Do.", profile: "hand" }));
    await perform("delegate", { tasks, mode, wait: 0 }, call);
    await swarm.board.settle();
  }
  await swarm.finish("a");
  expect((await read(swarm)).from("lead")).toEqual(["From brief, a", "Will get from b, c, d"]);
  await swarm.finish("b", "c", "d", "lead");
  await expectTruth(swarm);
  const { from, to, order } = await read(swarm);
  expect([from("lead"), to("a"), from("d")]).toEqual([["From brief, its 4 children"], ["To b, lead"], []]);
  expect(order(({ key }) => key === "c").slice(1)).toEqual(["lead", "c"]);
});

test("items and candidates get their parent's inputs, and only a winner hands on", async () => {
  const items = await playItems(await openBoard(config));
  await expectTruth(items);
  expect((await read(items)).from("do")).toEqual(["From find, do-1, do-2, do-3"]);
  expect((await read(items)).to("find")).toEqual(["To do, do-1, do-2, do-3"]);

  const { from, to } = await read(await playContest(await openBoard(config)));
  expect([from("best"), to("best-2"), to("best-3")]).toEqual([["From best-1"], [], []]);
});

test("a chain of ten thousand, written backwards, is put in order", async () => {
  const {
    phases,
    cards: [sample],
  } = await (await start({ cards: [card("a")] })).result();
  const chain = Array.from({ length: 10_000 }, (_, index) => ({
    ...sample,
    id: `${index}`,
    key: `${index}`,
    after: [`${index + 1}`],
  }));
  expect(new Flow({ phases, cards: chain }).inOrder(chain).map(({ id }) => id)).toEqual(
    chain.map(({ id }) => id).reverse(),
  );
});
