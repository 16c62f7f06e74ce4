import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../support/server";
import { FORBIDDEN } from "../support/tokens";
import { PROJECT, trustedBoard, UNTRUSTED } from "./support";

const CARD = { key: "a", prompt: "Go." };

test("a plan's own keys outrank it, even empty ones, and the config's profiles and checks outrank its own", async () => {
  const config = { profiles: { coder: { command: "echo mine" } }, checks: { lint: "true" } };
  const board = await trustedBoard({ ...PROJECT, copy: ["absent"], review: true, checks: { lint: "false" } }, config);
  const plan = { setup: "true", check: "lint", copy: [], protect: [], review: false, cards: [CARD] };
  const draft = await board.api.createSwarm({ plan, draft: true });
  for (const swarm of [await board.go(plan), await board.settled(await board.api.startSwarm({ id: draft.id }))]) {
    expect(swarm).toMatchObject({ status: "done", setup: "true", copy: [], protect: [] });
    expect(swarm.cards[0].handoff.summary).toBe("mine");
  }
});

test("its review is for every card that does not say otherwise, in a draft too", async () => {
  const board = await trustedBoard({ ...PROJECT, review: true });
  const cards = [CARD, { key: "b", prompt: "B", review: false }, { key: "c", prompt: "C" }];
  const { id, cards: made } = await board.api.createSwarm({ plan: { cards }, draft: true });
  await board.api.editCard({ id: made[2].id, review: false });
  await board.api.addCard({ id, card: { key: "d", prompt: "D", review: false } });
  const swarm = await board.settled(await board.api.startSwarm({ id }));
  expect(swarm.cards.map(({ status }) => status)).toEqual(["review", "done", "done", "done"]);
  expect((await board.api.createCard({ card: { prompt: "E", review: false }, wait: 80 })).status).toBe("done");
});

test("a draft inherits when it starts, and its export stays the user's plan, then and afterwards", async () => {
  const board = await trustedBoard();
  const { id } = await board.api.createSwarm({ plan: { cards: [CARD] }, draft: true });
  const exported = async () => (await board.api.getSwarmPlan({ id })).plan;
  const written = {
    title: "Go.",
    board: "default",
    dir: board.repo.dir,
    phases: [{ name: expect.any(String), cards: [CARD] }],
  };
  expect(await exported()).toEqual(written);
  board.edit({ check: "true", profile: "other", profiles: { other: { command: "true" } } });
  await board.trust();
  expect(await board.api.startSwarm({ id })).toMatchObject({ check: "true", cards: [{ profile: "other" }] });
  await board.settled({ id });
  expect(await exported()).toEqual({ ...written, workspace: "worktree" });
  await board.api.editSwarm({ id, check: "test -d ." });
  expect((await exported()).check).toBe("test -d .");
});

test("a swarm in the directory itself, or in scratch, takes only what applies there", async () => {
  const board = await trustedBoard({ ...PROJECT, check: "lint", profiles: { coder: { command: "echo hi" } } });
  const bare = { status: "done", setup: null, protect: [], warnings: [], cards: [{ profile: "coder" }] };
  expect(await board.go({ workspace: "dir", cards: [CARD] })).toMatchObject({ ...bare, check: "lint" });
  expect(await board.go({ workspace: "scratch", cards: [CARD] })).toMatchObject({ ...bare, check: null });
});

test("in a subfolder, its commands run at the root and its paths start there", async () => {
  const board = await trustedBoard({
    ...PROJECT,
    setup: "test -e shared.txt\ntouch installed",
    copy: [".env.test"],
    check: "test -e installed && test -e .env.test",
    protect: [".github", "**/*.lock", "web/app/page.txt"],
  });
  board.repo.write(".env.test", "A=1\n");
  const once = (key, run) => ({ key, run, attempts: 1 });
  const cards = [
    { ...CARD, check: "lint" },
    once("own", "test -e page.txt && mkdir .github && touch .github/new"),
    once("above", "mkdir ../../.github && touch ../../.github/new"),
    once("glob", "touch ../b.lock"),
    once("within", "echo more >> page.txt"),
  ];
  const swarm = await board.go({ dir: join(board.repo.dir, "web/app"), cards });
  expect(swarm.cards.map(({ status }) => status)).toEqual(["done", "done", "failed", "failed", "failed"]);
  for (const { error } of swarm.cards.slice(2)) expect(error).toContain("which no worker may");
  expect((await board.api.rerunSwarm({ id: swarm.id, draft: true })).status).toBe("draft");
});

test("an agent may write none of its keys, and cannot get around them", async () => {
  const board = await trustedBoard({ ...PROJECT, review: true });
  const { api } = await board.as("agent");
  const escapes = [
    { setup: "true" },
    { check: "lint" },
    { protect: [] },
    { review: false },
    { review: "coder" },
    { workspace: "dir" },
  ];
  const plans = [...escapes.map((each) => ({ ...each, cards: [CARD] })), { cards: [{ ...CARD, review: false }] }];
  for (const draft of [false, true]) {
    for (const plan of plans) await expect(api.createSwarm({ plan, draft })).rejects.toMatchObject(FORBIDDEN);
    const { id } = await api.createSwarm({ plan: { cards: [CARD] }, draft });
    const card = { prompt: "B", review: false };
    await expect(api.addCard({ id, card })).rejects.toMatchObject(FORBIDDEN);
    await expect(api.createCard({ card, draft })).rejects.toMatchObject(FORBIDDEN);
  }
  await expect(api.getProject({})).rejects.toMatchObject(FORBIDDEN);
  await expect(api.trustProject({ digest: "any" })).rejects.toMatchObject(FORBIDDEN);
});

test("an agent gets no named check from a file that is not trusted, nor a profile that its token lacks", async () => {
  const board = await trustedBoard(PROJECT, { profiles: { own: { command: "true" } } });
  const { api } = await board.as("agent", { profiles: ["own"] });
  await expect(api.createCard({ card: CARD })).rejects.toMatchObject(FORBIDDEN);
  board.edit({ checks: { reboot: "true" } });
  const card = { ...CARD, profile: "own", check: "reboot" };
  await expect(api.createCard({ card, draft: true })).rejects.toMatchObject(FORBIDDEN);
});

test("a swarm freezes it, and takes up its profiles only when they are trusted and it is asked to", async () => {
  const board = await trustedBoard({ check: "true", profile: "coder", profiles: { coder: { command: "echo old" } } });
  const cards = [
    { key: "wait", run: until("~/go") },
    { ...CARD, after: "wait" },
  ];
  const { id } = await board.api.createSwarm({ plan: { cards } });
  board.edit({ check: "false", profiles: { coder: { command: "echo new" } } });
  expect((await board.api.getSwarm({ id })).outdated).toBe(false);
  await expect(board.api.adoptConfig({ id })).rejects.toThrow(UNTRUSTED);
  expect((await board.api.addCard({ id, card: { prompt: "B" }, wait: 80 })).handoff.summary).toBe("old");
  await board.trust();
  expect((await board.api.getSwarm({ id })).outdated).toBe(true);
  expect(await board.api.adoptConfig({ id })).toMatchObject({ outdated: false, check: "true" });
  await board.api.addCard({ id, card: { run: "touch ~/go" } });
  expect((await board.settled({ id })).cards[1].handoff.summary).toBe("new");
});

test("a worker's change to it has no effect, and needs trust once it is merged", async () => {
  const board = await trustedBoard();
  const edit = { key: "edit", run: `echo 'check: "false"' > muster.yaml`, review: true };
  const swarm = await board.go({ cards: [edit] });
  const [card] = swarm.cards;
  const inItsWorktree = await board.api.createSwarm({
    plan: { dir: board.home.scratch(card.id), cards: [CARD] },
    wait: 80,
  });
  expect(inItsWorktree).toMatchObject({ status: "done", check: PROJECT.check });
  await board.api.approveCard({ id: card.id });
  await board.settled(swarm);
  await board.api.mergeSwarm({ id: swarm.id });
  await expect(board.go({ cards: [{ run: "true" }] })).rejects.toThrow(UNTRUSTED);
});
