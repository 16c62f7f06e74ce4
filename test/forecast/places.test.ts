import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withAgent } from "../support/agents";
import { card, openBoard } from "../support/board";
import { complete } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

const plan = { cards: [card("a")] };
const file = (text) => ({ name: "tasks.md", content: Buffer.from(text).toString("base64") });

test("the forecast names the place in which the swarm then starts", async () => {
  const { api } = await withAgent(() => "Done.", { profile: { tools: ["read", "write"] } });
  const [{ name: profile }] = (await api.listProfiles({})).profiles;
  const [repository, plain, unborn] = [repositoryIn(tempDir()).dir, tempDir(), tempDir()];
  execFileSync("git", ["init", "--quiet", unborn]);
  const writing = { cards: [card("a", { profile })] };
  const scratch = { dir: null, workspace: "scratch", git: "none" };
  for (const [request, expected] of [
    [{ plan }, { ...scratch, namedBy: null }],
    [
      { plan, dir: plain },
      { dir: plain, workspace: "dir", git: "none" },
    ],
    [
      { plan, dir: repository },
      { dir: repository, workspace: "dir", git: "ready" },
    ],
    [{ plan, dir: repository, workspace: "worktree" }, { workspace: "worktree" }],
    [
      { plan: writing, dir: repository },
      { workspace: "worktree", branch: "main" },
    ],
    [{ plan: writing, dir: repository, workspace: "dir" }, { workspace: "dir" }],
    [
      { plan: writing, dir: unborn },
      { workspace: "dir", git: "unready" },
    ],
    [
      { plan: { ...plan, dir: repository }, dir: plain },
      { dir: plain, namedBy: "plan" },
    ],
    [{ plan: { ...plan, dir: plain }, workspace: "scratch" }, scratch],
    [
      { plan: { ...plan, workspace: "scratch" }, dir: plain },
      { ...scratch, namedBy: "plan" },
    ],
    [{ plan: { ...plan, workspace: "scratch" }, dir: plain, workspace: "dir" }, { dir: plain }],
  ]) {
    const { place } = await api.forecastPlan({ ...request, brief: true });
    expect(place, JSON.stringify(request)).toMatchObject(expected);
    expect(await api.createSwarm({ ...request, wait: 60 })).toMatchObject({
      dir: place.dir,
      workspace: place.workspace,
    });
  }
});

test("every way of making cards can insist on a place, and takes one over the board's", async () => {
  const { api } = await withAgent(() => "Done.");
  const [usual, dir] = [tempDir(), tempDir()];
  await api.savePlan({ name: "saved", plan });
  const ways = {
    swarm: async (place) => (await api.createSwarm({ plan, ...place })).id,
    card: async (place) => (await api.createCard({ card: card("a"), ...place })).swarmId,
    saved: async (place) => (await api.startPlan({ name: "saved", ...place })).id,
    planner: async (place) => (await api.startPlanning({ goal: "Go.", ...place })).card.swarmId,
    file: async (place) => (await api.importPlan({ ...file("- [ ] Dig"), separate: true, ...place })).swarm.id,
  };
  for (const [way, make] of Object.entries(ways))
    await expect(make({ requirePlace: true }), way).rejects.toThrow(/^Nothing says where the cards work/);

  await api.changeBoard({ name: "default", dir: usual });
  for (const [way, make] of Object.entries(ways)) {
    const made = async (place) => api.getSwarm({ id: await make({ requirePlace: true, ...place }) });
    expect(await made({}), way).toMatchObject({ dir: usual });
    expect(await made({ dir }), way).toMatchObject({ dir });
    expect(await made({ workspace: "scratch" }), way).toMatchObject({ dir: null, workspace: "scratch" });
    await expect(made({ dir: join(dir, "typo") }), way).rejects.toThrow("There is no directory");
    await expect(made({ dir: "src" }), way).rejects.toThrow("not a whole path");
  }
});

test("a planner's draft works where the planner was told to", async () => {
  const phases = [{ name: "Build", cards: [{ key: "a", title: "A", prompt: "Do.", profile: "agent", estimate: 60 }] }];
  const { api } = await withAgent(() => complete("One card.", { data: { title: "Work", phases } }));
  const dir = tempDir();
  await api.changeBoard({ name: "default", dir: tempDir() });
  const draftFor = async (place) => (await api.startPlanning({ goal: "Go.", wait: 60, ...place })).draft;
  expect(await draftFor({ dir })).toMatchObject({ dir });
  expect(await draftFor({ workspace: "scratch" })).toMatchObject({ dir: null, workspace: "scratch" });
});

test("an imported draft stays where it was put when its file is imported again", async () => {
  const { api } = await openBoard();
  await api.changeBoard({ name: "default", dir: tempDir() });
  for (const [name, place] of Object.entries({ "a.md": { dir: tempDir() }, "b.md": { workspace: "scratch" } })) {
    const first = await api.importPlan({ ...file(`- [ ] Dig ${name}`), name, ...place });
    const again = await api.importPlan({ ...file(`- [ ] Dig ${name}\n- [ ] Sow`), name, dir: tempDir() });
    expect(again.swarm).toMatchObject({ id: first.swarm.id, ...place });
  }
});

test("a template that lost its directory is not started in an empty one unasked", async () => {
  const { api } = await boardWithTokens();
  const [first, second] = [tempDir(), tempDir()];
  const { id } = await api.createSwarm({ plan: { dir: first, cards: [{ run: "touch ran" }] }, wait: 60 });
  expect((await api.saveTemplate({ name: "mine", swarm: id })).warnings.join()).toContain(first);
  const request = { ...(await api.fillTemplate({ name: "mine" })), requirePlace: true, wait: 60 };
  await expect(api.createSwarm(request)).rejects.toThrow("Nothing says where");
  await api.createSwarm({ ...request, dir: second });
  expect(existsSync(join(second, "ran"))).toBe(true);
});

test("only the owner chooses a place or lists them, and others are still told where", async () => {
  const board = await boardWithTokens();
  const [usual, recent] = [tempDir(), repositoryIn(tempDir()).dir];
  await board.api.changeBoard({ name: "default", dir: usual });
  await board.api.createCard({ card: job("a"), dir: recent, draft: true });
  await board.api.savePlan({ name: "saved", plan });
  expect((await board.api.listDirectories({})).directories).toEqual([
    { dir: recent, from: "swarm", isRepository: true },
    expect.objectContaining({ dir: process.cwd(), from: "server" }),
    { dir: usual, from: "board", isRepository: false },
  ]);

  const { api } = await board.as("agent");
  const own = { cards: [job("a")] };
  expect((await api.forecastPlan({ plan: own })).place).toMatchObject({ dir: usual, namedBy: "board" });
  expect((await api.forecastSavedPlan({ name: "saved" })).place).toMatchObject({ dir: usual });
  await expect(api.listDirectories({})).rejects.toMatchObject(FORBIDDEN);
  await expect(api.listProfiles({ dir: recent })).rejects.toMatchObject(FORBIDDEN);
  for (const place of [{ dir: recent }, { dir: join(recent, "none") }, { workspace: "dir" }]) {
    for (const [verb, input] of Object.entries({
      createSwarm: { plan: own },
      forecastPlan: { plan: own },
      createCard: { card: job("a") },
      startPlan: { name: "saved" },
      forecastSavedPlan: { name: "saved" },
    }))
      await expect(api[verb]({ ...input, ...place }), verb).rejects.toMatchObject(FORBIDDEN);
  }
});

test("a template's shape is that of its plan", async () => {
  const board = await openBoard();
  const diamond = [card("a"), card("b", { after: "a" }), card("c", { after: "a" }), card("d", { after: ["b", "c"] })];
  const phases = [{ cards: diamond }, { mode: "sequential", cards: [card("e"), card("f", { after: "a" })] }];
  const { id } = await board.api.createSwarm({ plan: { phases }, draft: true });
  await board.api.saveTemplate({ name: "mine", swarm: id });
  const drawn = (await board.api.listTemplates({})).templates.map(({ name, shape }) => [
    name,
    shape.phases.map(({ steps }) => steps.map(({ cards, grows }) => (grows ? "*" : cards)).join("")).join(" "),
  ]);
  expect(Object.fromEntries(drawn)).toMatchObject({
    research: "3 11",
    build: "1 3 1",
    orchestrator: "1*",
    mine: "121 11",
  });
});
