import { expect, test } from "vitest";
import { card, openBoard } from "../support/board";
import { tempDir } from "../support/temp";

const config = { profiles: Object.fromEntries(["one", "two", "three"].map((name) => [name, { command: "true" }])) };
const keysOf = ({ cards }) => cards.map(({ key }) => key);

async function templateOf({ board, id }, filling = {}) {
  await board.api.saveTemplate({ name: "kept", swarm: id });
  return (await board.api.fillTemplate({ name: "kept", ...filling })).plan;
}

test("a scratch swarm stays out of a board's directory, as a template and when it is run again", async () => {
  const board = await openBoard();
  const dir = tempDir();
  await board.api.createBoard({ name: "real", dir });
  for (const plan of [{ board: "real", workspace: "scratch" }, {}]) {
    const swarm = await board.start({ ...plan, cards: [card("a")] });
    const filled = await board.start(await templateOf(swarm), { board: "real" });
    const again = board.swarm((await swarm.do("rerunSwarm")).id);
    for (const each of [filled, again]) expect(each.job("a").workspace).toContain(board.home.root);
    for (const each of [swarm, filled, again]) await each.finishAll();
  }
});

test("a template has all of its swarm's plan but the place, and a plain directory only if that was asked for", async () => {
  const board = await openBoard(config);
  const dir = tempDir();
  const terms = {
    title: "All",
    check: "true",
    rehearse: false,
    review: true,
    sandbox: false,
    workers: 2,
    topology: "hybrid",
  };
  const phases = [{ name: "One", cards: [card("a")] }];
  const asked = await board.start({ ...terms, dir, workspace: "dir", phases });
  const given = await board.start({ ...terms, dir, phases });
  for (const [swarm, workspace] of [
    [asked, "dir"],
    [given, undefined],
  ]) {
    const again = board.swarm((await swarm.do("rerunSwarm")).id);
    for (const each of [swarm, again]) expect(await templateOf(each)).toEqual({ ...terms, workspace, phases });
  }
});

test("saving a template warns of a directory that is not the board's, and of a saved plan's inputs", async () => {
  const { api } = await openBoard();
  const dir = tempDir();
  await api.savePlan({ name: "audit", plan: { dir, inputs: { folder: { default: "src" } }, cards: [card("a")] } });
  const { id } = await api.startPlan({ name: "audit" });
  const warnings = [expect.stringContaining(`the directory ${dir}`), expect.stringContaining("the values of folder")];
  expect((await api.previewReuse({ id, template: true })).warnings).toEqual(warnings);
  expect((await api.saveTemplate({ name: "kept", swarm: id })).warnings).toEqual(warnings);
  expect((await api.previewReuse({ id })).warnings).toEqual([]);
});

test("the profile that a template is given does every card but the commands", async () => {
  const board = await openBoard(config);
  const cards = [
    { key: "usual", prompt: "A" },
    card("own", { profile: "two", review: "one" }),
    card("command"),
    { key: "best", prompt: "B", bestOf: ["one", "two"] },
  ];
  const swarm = await board.start({ profile: "one", cards }, { draft: true });
  const filled = await board.start(await templateOf(swarm, { profile: "three" }), { draft: true });
  expect((await filled.result()).cards.map(({ profile }) => profile)).toEqual(["three", "three", null, "three"]);
  expect([(await filled.card("own")).review, (await filled.card("best")).bestOf]).toEqual(["one", 2]);
});

test("cards that were cancelled or left as drafts stay behind with those that wait for them, and all that stays is told", async () => {
  const board = await openBoard();
  const swarm = await board.start({
    topology: "hybrid",
    phases: [
      { name: "Race", need: 1, cards: [card("won"), card("lost")] },
      { name: "Work", cards: [card("kept", { peers: ["stopped"] }), card("stopped")] },
      { name: "Later", cards: [card("next", { after: "stopped" }), card("last", { after: "next" })] },
    ],
  });
  await swarm.finish("won");
  await swarm.add(card("idea"), { draft: true });
  await swarm.do("cancelCard", "stopped");
  await swarm.do("commentCard", "kept", { text: "Mind the gap." });
  await swarm.do("attachFile", "kept", { name: "a.txt", content: "" });
  const warnings = [
    "Left out, as cancelled: stopped.",
    "Left out, as waiting for a card that is left out: next and last.",
    "Left out, as still in draft: idea.",
    "Not carried over: 1 comment on kept.",
    "Not carried over: 1 attachment on kept.",
  ];
  expect(await swarm.do("previewReuse")).toEqual({ leftOut: ["stopped", "next", "last", "idea"], warnings });
  expect((await board.api.saveTemplate({ name: "kept", swarm: swarm.id })).warnings).toEqual(warnings);
  const again = await swarm.do("rerunSwarm");
  expect([keysOf(again), again.warnings]).toEqual([["won", "lost", "kept"], expect.arrayContaining(warnings)]);
  expect(keysOf(await swarm.do("rerunSwarm", undefined, { all: true, draft: true }))).toHaveLength(7);
});

test("cards that were cancelled with their whole swarm run again, and so does a lone card", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("a"), card("b"), card("c")] });
  await swarm.do("cancelCard", "b");
  await swarm.do("cancelSwarm");
  expect(keysOf(await swarm.do("rerunSwarm"))).toEqual(["a", "c"]);

  const lone = await board.start({ cards: [card("a")] });
  await lone.do("cancelCard", "a");
  expect(keysOf(await lone.do("rerunSwarm"))).toEqual(["a"]);
});

test("a plan that names one board and is given to another says where it goes", async () => {
  const { api } = await openBoard();
  await api.createBoard({ name: "other" });
  const request = { plan: { board: "default", cards: [card("a")] }, board: "other" };
  const warnings = [expect.stringContaining('names the board "default", so it goes there and not on "other"')];
  expect(await api.createSwarm(request)).toMatchObject({ board: "default", warnings });
  expect(await api.savePlan({ name: "kept", ...request })).toMatchObject({ board: "default", warnings });
  expect((await api.createSwarm({ ...request, board: "default" })).warnings).toEqual([]);
});
