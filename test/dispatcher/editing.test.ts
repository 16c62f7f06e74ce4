import { expect, test } from "vitest";
import { card, openBoard, start } from "../support/board";

const keysOf = async (swarm) => (await swarm.result()).cards.map(({ phase, key }) => `${phase}:${key}`);
const phaseOf = async (swarm, name) => (await swarm.result()).phases.find((phase) => phase.name === name).id;
const editPhase = async (swarm, name, changes) =>
  swarm.board.api.editPhase({ id: await phaseOf(swarm, name), ...changes });
const TWO = [
  { name: "One", cards: [card("a"), card("b")] },
  { name: "Two", cards: [card("c", { after: "a" }), card("d")] },
];

test("a draft is shaped from nothing, and runs in the order that it was given", async () => {
  const swarm = await (await openBoard()).start({ phases: [{ name: "One" }] }, { draft: true });
  await swarm.do("addPhase");
  for (const key of ["a", "b", "c"]) await swarm.add(card(key, { phase: "One" }));
  await expect(swarm.do("startSwarm")).rejects.toThrow('"Phase 2" has no cards. Add a card to it, or delete');
  await swarm.do("moveCard", "a", { phase: "Phase 2" });
  await swarm.do("moveCard", "c", { phase: "One", before: swarm.idOf("b") });
  await editPhase(swarm, "One", { mode: "sequential" });
  await editPhase(swarm, "Phase 2", { name: "First", position: 0 });
  await swarm.do("startSwarm");
  await swarm.finishAll();
  expect(swarm.started()).toEqual(["a", "c", "b"]);
});

test("an edit that makes a cycle is refused with its path, and changes nothing", async () => {
  const swarm = await (await openBoard()).start({ phases: TWO }, { draft: true });
  await expect(editPhase(swarm, "Two", { position: 0 })).rejects.toThrow("is a cycle");
  await expect(editPhase(swarm, "One", { need: 1 })).rejects.toThrow("may be cancelled");
  expect(await keysOf(swarm)).toEqual(["One:a", "One:b", "Two:c", "Two:d"]);
});

test("while a swarm runs, only what has not started can change, and limits still hold", async () => {
  const swarm = await start({ workers: 2, phases: TWO });
  await expect(swarm.do("editCard", "a", { run: "false" })).rejects.toThrow("under way");
  await expect(swarm.do("moveCard", "a", { phase: "Two" })).rejects.toThrow("has run");
  await expect(editPhase(swarm, "One", { approve: true })).rejects.toThrow("has opened");
  await swarm.do("editCard", "d", { run: "echo edited" });
  await swarm.do("moveCard", "d", { phase: "One" });
  expect(swarm.running()).toEqual(["a", "b"]);
  await swarm.do("editSwarm", undefined, { unset: "workers" });
  expect(swarm.job("d").run.profile.command).toBe("echo edited");
});

test("an edit from an older reading of the card is refused", async () => {
  const swarm = await start({ phases: TWO });
  const { version: seen } = await swarm.do("editCard", "d", { check: "true", estimate: "5m" });
  expect((await swarm.do("editCard", "d", { unset: "check", seen })).planned).toEqual({
    key: "d",
    run: "true",
    estimate: 300,
  });
  await expect(swarm.do("editCard", "d", { title: "Mine", seen })).rejects.toThrow("has been edited");
});

test("an edit from an older reading of a phase or of the swarm is refused, and work outdates no reading", async () => {
  const swarm = await start({ phases: TWO });
  const { api } = swarm.board;
  const { id, version, phases } = await swarm.do("editSwarm", undefined, { goal: "First." });
  const phase = { id: phases[1].id, seen: phases[1].version };
  await swarm.finish("a");

  await api.editPhase({ ...phase, workers: 2 });
  await expect(api.editPhase({ ...phase, workers: 3 })).rejects.toThrow('The phase "Two" has been edited');
  await api.editSwarm({ id, seen: version, goal: "Theirs." });
  await expect(api.editSwarm({ id, seen: version, goal: "Mine." })).rejects.toMatchObject({ code: "wrong_state" });
  expect(await api.getSwarm({ id })).toMatchObject({ goal: "Theirs.", phases: [{}, { workers: 2 }] });
});

test("deleting a card releases nothing, and can be undone", async () => {
  const swarm = await (await openBoard()).start({ phases: TWO }, { draft: true });
  await expect(swarm.do("deleteCard", "a")).rejects.toThrow("Remove the dependency first");
  const deleted = await swarm.do("deleteCard", "c");
  expect(await swarm.add(deleted.card)).toMatchObject({ key: "c", phase: "Two", after: ["a"] });
  await expect(swarm.board.api.deletePhase({ id: await phaseOf(swarm, "Two") })).rejects.toThrow("has cards");
});

test("an unfinished card that another waits for cannot be deleted while its swarm runs", async () => {
  const plan = {
    workers: 1,
    cards: [card("busy", { priority: 1 }), card("parent"), card("child", { after: "parent" })],
  };
  const swarm = await (await openBoard()).start(plan);
  await expect(swarm.do("deleteCard", "parent")).rejects.toThrow("Remove the dependency first");
  await swarm.do("cancelCard", "parent");
  await expect(swarm.do("deleteCard", "parent")).rejects.toThrow("Remove the dependency first");
  await swarm.finish("busy");
  expect(swarm.started()).toEqual(["busy"]);
});
