import { expect, test } from "vitest";
import { eventually } from "../support/server";
import { boardWithProject, PROJECT, trustedBoard, UNTRUSTED } from "./support";

const CARD = { key: "a", prompt: "Go." };
const PLAN = { cards: [CARD] };
const idOf = async (made) => (await made).swarmId ?? (await made).id;

/** Each gets ready, and gives the function that starts a swarm on the default board. */
const WAYS = {
  "a plan":
    ({ api }) =>
    () =>
      api.createSwarm({ plan: PLAN }),
  "a loose card":
    ({ api }) =>
    () =>
      api.createCard({ card: CARD }),
  async "an agent's plan"(board) {
    const { api } = await board.as("agent");
    return () => api.createSwarm({ plan: { cards: [{ ...CARD, profile: "coder", check: "lint" }] } });
  },
  async "an agent's delegation"(board) {
    const { api } = await board.as("agent");
    return () => api.delegate({ tasks: [{ prompt: "Go." }], wait: 0 });
  },
  async "a draft"({ api }) {
    const { id } = await api.createSwarm({ plan: { cards: [CARD, { prompt: "B", profile: "coder" }] }, draft: true });
    return () => api.startSwarm({ id });
  },
  async "a loose card that was a draft"({ api }) {
    const { id } = await api.createCard({ card: CARD, draft: true });
    return () => api.queueCard({ id });
  },
  async "a rerun"({ api }) {
    const { id } = await api.createSwarm({ plan: PLAN, draft: true });
    return () => api.rerunSwarm({ id });
  },
  async "an import"({ api }) {
    const { swarm, warnings } = await api.importPlan({ name: "tasks.md", content: btoa("- [ ] Go\n") });
    expect(warnings).toEqual([]);
    return () => api.startSwarm({ id: swarm.id });
  },
  async "a template"({ api }) {
    const { plan } = await api.fillTemplate({ name: "single", goal: "Go.", profile: "coder" });
    return () => api.createSwarm({ plan });
  },
  async "a saved plan"({ api }) {
    await api.savePlan({ name: "saved", plan: PLAN });
    return () => api.startPlan({ name: "saved" });
  },
  async "a schedule"({ api, clock }) {
    await api.savePlan({ name: "saved", plan: PLAN });
    await api.saveSchedule({ name: "daily", plan: "saved", cron: "@daily" });
    const firings = async () => (await api.listFirings({ name: "daily" })).firings;
    let days = 0;
    return async () => {
      days++;
      clock.now = () => Date.now() + days * 24 * 3600_000;
      await api.createBoard({ name: `wakes-the-timetable-${days}` });
      await eventually(firings).toHaveLength(days);
      const [fired] = await firings();
      return fired.swarmId ? fired : Promise.reject(new Error(fired.reason));
    };
  },
};

test.each(Object.entries(WAYS))("%s starts only once the file is trusted, and then inherits", async (_, getReady) => {
  const board = await boardWithProject();
  const start = await getReady(board);
  await expect(start()).rejects.toThrow(UNTRUSTED);
  await board.trust();
  const swarm = await board.settled({ id: await idOf(start()) });
  const { setup, check, protect } = PROJECT;
  expect(swarm).toMatchObject({ status: "done", workspace: "worktree", setup, check, protect, outdated: false });
  expect(swarm.cards[0].profile).toBe("coder");
});

test("the planner is offered the project's profiles and checks, and only its draft is held to the check", async () => {
  const data = {
    title: "Planned",
    phases: [{ name: "P", cards: [{ ...CARD, title: "A", profile: "coder", estimate: 1, check: "lint" }] }],
  };
  const planner = { command: `echo '${JSON.stringify({ summary: "Planned.", data })}' > "$MUSTER_HANDOFF"` };
  const board = await trustedBoard({ ...PROJECT, review: true, profiles: { ...PROJECT.profiles, planner } });
  const { card, draft } = await board.api.startPlanning({ goal: "Go.", wait: 80 });
  expect(await board.api.getSwarm({ id: card.swarmId })).toMatchObject({ check: null, protect: PROJECT.protect });
  const started = await board.settled(await board.api.startSwarm({ id: draft.id }));
  expect(started).toMatchObject({ check: PROJECT.check, cards: [{ status: "review" }] });
});

test("a forecast is of the swarm as it would inherit", async () => {
  const board = await boardWithProject({ ...PROJECT, review: true });
  await expect(board.api.forecastPlan({ plan: PLAN })).rejects.toThrow(UNTRUSTED);
  expect((await board.api.forecastPlan({ plan: PLAN, draft: true })).cards).toBe(1);
  await expect(board.api.forecastPlan({ plan: PLAN, draft: true, rehearse: true })).rejects.toThrow(UNTRUSTED);
  await board.trust();
  expect((await board.api.forecastPlan({ plan: PLAN, rehearse: true })).rehearsal).toMatchObject([
    { command: PROJECT.setup, passed: true },
    { command: PROJECT.check, passed: true },
  ]);
  const { id } = await board.api.createSwarm({ plan: PLAN, draft: true });
  for (const forecast of [await board.api.forecastPlan({ plan: PLAN }), await board.api.getForecast({ id })]) {
    expect(forecast.assumes).toContain("Approvals, reviews and answers come at once.");
    expect(forecast.warnings.join()).not.toContain("Nobody");
  }
});

test("an experiment may use the project's profiles, and its trials take nothing else", async () => {
  const profiles = { quick: { command: "touch answer" }, idle: { command: "true" } };
  const board = await trustedBoard({ check: "false", profiles });
  const variants = Object.keys(profiles).map((name) => ({ name, profile: name, workspace: "worktree" }));
  const tasks = [{ goal: "Answer.", dir: ".", check: "test -e answer" }];
  const experiment = { measure: "success", trials: 1, cancellation: false, tasks, variants };
  const { id } = await board.api.startExperiment({ experiment, base: board.repo.dir });
  const { trials } = await board.api.getExperiment({ id, wait: 80 });
  expect(trials).toMatchObject([
    { variant: "quick", ended: "done", success: true },
    { variant: "idle", ended: "done", success: false },
  ]);
});

test("a board, a token and a claim may name a profile of the project", async () => {
  const board = await trustedBoard(
    { profiles: { remote: { external: true } } },
    { profiles: { own: { command: "true" } } },
  );
  await board.api.changeBoard({ name: "default", profile: "remote" });
  expect(await board.api.listProfiles({})).toMatchObject({
    profiles: [
      { name: "own", project: false },
      { name: "remote", project: true },
    ],
    usual: "remote",
  });
  const { api } = await board.as("worker", { profiles: ["remote"] });
  expect(await api.claim({ profile: "remote", wait: 0 })).toBeNull();
});
