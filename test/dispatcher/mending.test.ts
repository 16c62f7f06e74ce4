import { expect, test } from "vitest";
import { perform } from "../../lib/server/perform";
import { card, cards, openBoard } from "../support/board";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

const configOf = (profiles, more = {}) => ({
  endpoints: { a: { url: "http://127.0.0.1:1" } },
  defaults: { attempts: 1 },
  profiles,
  ...more,
});
const modelOf = (swarm, key) => swarm.job(key).run.profile.model;
const inSequence = (...cards) => ({ phases: [{ mode: "sequential", cards }] });

test.each(["retryCard", "retrySwarm"])("%s takes up the mended profile, and no other", async (verb) => {
  const board = await openBoard(configOf({ p: { model: "a/typo" }, q: { model: "a/old" } }));
  const swarm = await board.start(inSequence(...cards("p", 2, { profile: "p" }), card("q", { profile: "q" })));
  await swarm.fail("p1");
  await board.configure(configOf({ p: { model: "a/right" }, q: { model: "a/newer" } }));

  await swarm.do(verb, verb === "retryCard" ? "p1" : undefined);
  expect(modelOf(swarm, "p1")).toBe("a/right");
  await swarm.finish("p1");
  expect(modelOf(swarm, "p2")).toBe("a/right");
  await swarm.finish("p2");
  expect(modelOf(swarm, "q")).toBe("a/old");
  expect((await swarm.result()).outdated).toBe(true);
});

test("a loose card's retry takes up its profile, its delegates and its named check", async () => {
  const config = (word) =>
    configOf(
      { lead: { model: `a/${word}`, tools: ["delegate"], delegates: ["aide"] }, aide: { model: `a/${word}` } },
      { checks: { tests: `echo ${word}` } },
    );
  const board = await openBoard(config("typo"));
  const { id, key, swarmId } = await board.api.createCard({ card: card("c", { profile: "lead", check: "tests" }) });
  const swarm = board.swarm(swarmId);
  await swarm.fail(key);
  await board.configure(config("right"));
  await board.api.retryCard({ id });
  expect(modelOf(swarm, key)).toBe("a/right");
  expect((await swarm.result()).outdated).toBe(false);
});

test("a retry keeps a profile that the config has lost, and says nothing of a config that is as it was", async () => {
  const board = await openBoard(configOf({ p: { model: "a/m" } }));
  const swarm = await board.start({ cards: [card("c", { profile: "p" })] });
  await swarm.fail("c");
  await board.configure(configOf({ other: { model: "a/m" } }));
  await swarm.do("retryCard", "c");
  expect(modelOf(swarm, "c")).toBe("a/m");
  expect((await board.api.listEvents({ type: ["swarm.adopted_config"] })).events).toEqual([]);
});

test("waking a profile takes it up for the cards that waited for it", async () => {
  const board = await openBoard(configOf({ p: { model: "a/typo" } }));
  const swarm = await board.start({ workers: 1, cards: cards("c", 4, { profile: "p" }) });
  for (const key of ["c1", "c2", "c3"]) await swarm.fail(key, "No such model.");
  await board.configure(configOf({ p: { model: "a/right" } }));
  await board.api.wakeProfile({ name: "p" });
  expect(modelOf(swarm, "c4")).toBe("a/right");
});

test("a card can be given a profile that the config has gained since its swarm started", async () => {
  const board = await openBoard(configOf({ p: { model: "a/old" } }));
  const swarm = await board.start(inSequence(...cards("c", 3, { profile: "p" })));
  await board.configure(configOf({ p: { model: "a/newer" }, q: { model: "a/q" }, r: { model: "a/r" } }));
  await swarm.do("editCard", "c2", { profile: "q" });
  await swarm.do("addCard", undefined, { card: card("c4", { profile: "r" }) });
  await swarm.finishAll();
  expect(board.history.map(({ run }) => run.profile.model)).toEqual(["a/old", "a/q", "a/old", "a/r"]);
});

test("a swarm's profile goes to every card that names nobody else and is not under way", async () => {
  const board = await openBoard(configOf({ p: { model: "a/p" }, q: { model: "a/q" }, r: { model: "a/r" } }));
  const plan = inSequence(
    { key: "a", prompt: "A" },
    { key: "b", prompt: "B" },
    card("own", { profile: "r" }),
    card("run"),
  );
  const swarm = await board.start(plan, { draft: true });
  const profiles = async () => (await swarm.result()).cards.map(({ profile }) => profile);

  await expect(swarm.do("editSwarm", undefined, { profile: "pp" })).rejects.toThrow('No profile "pp"');
  await swarm.do("editSwarm", undefined, { profile: "p" });
  expect(await profiles()).toEqual(["p", "p", "r", null]);
  await swarm.do("startSwarm");
  await expect(swarm.do("editSwarm", undefined, { unset: ["profile"] })).rejects.toThrow("Nobody can do b");
  await swarm.do("editSwarm", undefined, { profile: "q" });
  expect(await profiles()).toEqual(["p", "q", "r", null]);
});

test("a draft's directory can be given, changed and taken away, and a started swarm's cannot", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("c")] }, { draft: true });
  const edit = (changes) => swarm.do("editSwarm", undefined, changes);
  const [first, second] = [tempDir(), tempDir()];

  await expect(edit({ dir: `${first}/none` })).rejects.toThrow("There is no directory");
  await expect(edit({ dir: "relative" })).rejects.toThrow("Give the whole path");
  expect(await edit({ dir: first })).toMatchObject({ dir: first, workspace: null });
  expect(await edit({ unset: ["dir"] })).toMatchObject({ dir: null, workspace: "scratch" });
  await edit({ dir: second });
  const scratch = await board.start({ dir: first, workspace: "scratch", cards: [card("s")] }, { draft: true });
  expect(await scratch.do("editSwarm", undefined, { dir: first })).toMatchObject({ workspace: null });
  await swarm.do("startSwarm");
  expect(swarm.job("c").workspace).toBe(second);
  await expect(edit({ dir: first })).rejects.toThrow("keeps the directory");
  expect(await edit({ title: "Renamed" })).toMatchObject({ dir: second, workspace: "dir" });
});

test("only the owner's retry or new card takes up the config", async () => {
  const board = await openBoard(configOf({ p: { model: "a/old" } }));
  const actor = { role: "agent", name: "outsider" };
  const asAgent = async (name, input) => {
    const output = await perform(name, input, { ...board.runtime, actor, signal: new AbortController().signal });
    await board.settle();
    return output;
  };
  const swarm = board.swarm((await asAgent("createSwarm", { plan: { cards: [card("c", { profile: "p" })] } })).id);
  await swarm.fail("c");
  await board.configure(configOf({ p: { model: "a/newer" }, late: { model: "a/m" } }));
  await asAgent("retryCard", { id: swarm.idOf("c") });
  expect(modelOf(swarm, "c")).toBe("a/old");
  const adding = asAgent("addCard", { id: swarm.id, card: card("d", { profile: "late" }) });
  await expect(adding).rejects.toThrow("is newer than this swarm");
});

test("a retry does not set an agent writing in a checkout that its swarm was only to read", async () => {
  const board = await openBoard(configOf({ p: { model: "a/m" } }));
  const swarm = await board.start({ dir: repositoryIn(tempDir()).dir, cards: [card("c", { profile: "p" })] });
  await swarm.fail("c");
  await board.configure(configOf({ p: { model: "a/m", tools: ["read", "write"] } }));
  await expect(swarm.do("retryCard", "c")).rejects.toThrow('The profile "p" can now write');
  expect((await swarm.card("c")).status).toBe("failed");
});

test("nor does taking up the whole config, though it may bring a writer that no card has", async () => {
  const board = await openBoard(configOf({ p: { model: "a/m" } }));
  const swarm = await board.start({ dir: repositoryIn(tempDir()).dir, cards: [card("c", { profile: "p" })] });
  await swarm.fail("c");
  const writer = { model: "a/m", tools: ["read", "write"] };
  await board.configure(configOf({ p: writer }));
  await expect(swarm.do("adoptConfig")).rejects.toThrow('The profile "p" can now write');
  await board.configure(configOf({ p: { model: "a/newer" }, writer }));
  await expect(swarm.do("adoptConfig")).resolves.toMatchObject({ id: swarm.id });
});

test("nor does adding a card or editing one, unless the plan asked to work in place", async () => {
  const board = await openBoard(configOf({ p: { model: "a/m" }, writer: { model: "a/m", tools: ["read", "write"] } }));
  const cards = [card("c", { profile: "p" }), card("d", { profile: "p", after: ["c"] })];
  const plan = { profile: "p", dir: repositoryIn(tempDir()).dir, cards };
  const [swarm, inPlace] = [await board.start(plan), await board.start({ ...plan, workspace: "dir" })];
  const add = ({ id }) => board.api.addCard({ id, card: card("e", { profile: "writer" }) });
  const refusal = 'The profile "writer" can write';
  await expect(add(swarm)).rejects.toThrow(refusal);
  await expect(swarm.do("editCard", "d", { profile: "writer" })).rejects.toThrow(refusal);
  await expect(board.api.editSwarm({ id: swarm.id, profile: "writer" })).rejects.toThrow(refusal);
  await expect(add(inPlace)).resolves.toMatchObject({ key: "e" });
  const alone = await board.api.createCard({
    card: { prompt: "Look.", profile: "p" },
    dir: plan.dir,
    workspace: "dir",
  });
  await board.api.cancelCard({ id: alone.id });
  await expect(board.api.editCard({ id: alone.id, profile: "writer" })).resolves.toMatchObject({ profile: "writer" });
});

test("a lifted limit outlasts an edit of its card, but is no part of the plan", async () => {
  const board = await openBoard(configOf({ p: { model: "a/m" } }));
  const swarm = await board.start(inSequence(card("first"), card("c", { profile: "p" })));
  await swarm.do("setCardBudget", "c", { tokens: "none" });
  const edited = await swarm.do("editCard", "c", { title: "Renamed" });
  expect(edited.budget.tokens).toBeNull();
  expect(edited.planned).not.toHaveProperty("budget");
});

test("a review that a mistyped profile could not give is asked for again, and the work is not redone", async () => {
  const board = await openBoard(configOf({ critic: { model: "a/typo" } }));
  const swarm = await board.start({ cards: [card("c", { review: "critic" })] });
  await swarm.finish("c");
  await swarm.fail("c", "No such model.");
  expect((await swarm.card("c")).status).toBe("review");
  await board.configure(configOf({ critic: { model: "a/right" } }));
  await swarm.do("retryCard", "c");
  expect(swarm.job("c").run).toMatchObject({ purpose: "review", profile: { model: "a/right" } });
});

test("a card that is brought back has the profile that its swarm has been given meanwhile", async () => {
  const board = await openBoard(configOf({ p: { model: "a/p" }, q: { model: "a/q" } }));
  const swarm = await board.start({ profile: "p", cards: [{ key: "a", prompt: "A" }, card("b")] }, { draft: true });
  const entry = swarm.idOf("a");
  await swarm.do("deleteCard", "a");
  await swarm.do("editSwarm", undefined, { profile: "q" });
  await board.api.restoreFromTrash({ entry });
  expect((await swarm.card("a")).profile).toBe("q");
});

test.each([
  ["stop", ["test", "deploy", "announce"]],
  ["continue", ["test"]],
])("with onFailure: %s, running again without a cancelled card leaves out %o", async (onFailure, leftOut) => {
  const steps = { mode: "sequential", onFailure, cards: ["build", "test", "deploy"].map((key) => card(key)) };
  const swarm = await (await openBoard()).start({ phases: [steps, { cards: [card("announce")] }] });
  await swarm.finish("build");
  await swarm.do("cancelCard", "test");
  expect((await swarm.do("previewReuse")).leftOut).toEqual(leftOut);
});

test("a check that many cards were given is corrected once", async () => {
  const mistyped = cards("c", 3, { check: "npm tset" });
  const swarm = await (await openBoard()).start({ workers: 1, cards: [...mistyped, card("other", { check: "lint" })] });
  await swarm.fail("c1");
  const correct = (cardChecks) => swarm.do("editSwarm", undefined, { cardChecks });
  await correct({ "npm tset": "npm test" });
  const checks = await Promise.all(["c1", "c2", "c3", "other"].map(async (key) => (await swarm.card(key)).check));
  expect(checks).toEqual(["npm test", "npm tset", "npm test", "lint"]);
  await expect(correct({ absent: "true" })).rejects.toThrow('has the check "absent"');
});
