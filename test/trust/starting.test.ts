import { describe, expect, test } from "vitest";
import { systemClock } from "../../lib/system/clock";
import { serveHere } from "../support/agents";
import { pathWhereGitFails, repositoryIn, stallingProgram } from "../support/repository";
import { eventually } from "../support/server";
import { tempDir } from "../support/temp";

const CARD = { prompt: "Go.", profile: "agent" };
const PLAN = { cards: [CARD] };
const swarmOf = async (api, { swarmId }) => api.getSwarm({ id: swarmId });

/** Each gets ready, and gives the function that starts a swarm on the default board and gives it. */
const WAYS = {
  "a plan":
    async ({ api }) =>
    () =>
      api.createSwarm({ plan: PLAN }),
  "a draft": async ({ api }) => {
    const { id } = await api.createSwarm({ plan: PLAN, draft: true });
    return () => api.startSwarm({ id });
  },
  "a rerun": async ({ api }) => {
    const { id } = await api.createSwarm({ plan: PLAN, draft: true });
    return () => api.rerunSwarm({ id });
  },
  "a saved plan": async ({ api }) => {
    await api.savePlan({ name: "saved", plan: PLAN });
    return () => api.startPlan({ name: "saved" });
  },
  "a schedule": async ({ api, clock }) => {
    await api.savePlan({ name: "saved", plan: PLAN });
    await api.saveSchedule({ name: "daily", plan: "saved", cron: "@daily" });
    const firing = async () => (await api.listFirings({ name: "daily" })).firings[0];
    return async () => {
      clock.now = () => Date.now() + 24 * 3600_000;
      await api.createBoard({ name: "wakes-the-timetable" });
      await eventually(firing).toBeDefined();
      const fired = await firing();
      return fired.swarmId ? swarmOf(api, fired) : Promise.reject(new Error(fired.reason));
    };
  },
  "a loose card":
    async ({ api }) =>
    async () =>
      swarmOf(api, await api.createCard({ card: CARD })),
  "a loose card that was a draft": async ({ api }) => {
    const { id } = await api.createCard({ card: CARD, draft: true });
    return async () => swarmOf(api, await api.queueCard({ id }));
  },
  "a delegation":
    async ({ api }) =>
    async () =>
      api.getSwarm({ id: (await api.delegate({ tasks: [CARD], wait: 0 })).id }),
};

/** An agent program may write, so its swarm wants worktrees. */
async function boardWith({ profile = { acp: ["false"] }, env, ...config } = {}) {
  const board = await serveHere({ ...config, profiles: { agent: profile } }, env, { ...systemClock });
  const repo = repositoryIn(tempDir());
  await board.api.changeBoard({ name: "default", dir: repo.dir });
  return Object.assign(board, { repo });
}

describe.each(Object.entries(WAYS))("starting %s", (_, getReady) => {
  test("leaves the server answering while git is slow, and warns of uncommitted changes and a faulty config", async () => {
    const stall = stallingProgram("core.fsmonitor");
    const board = await boardWith({ env: stall.env });
    const start = await getReady(board);
    board.repo.write("shared.txt", "changed");
    board.configure("profiles: [");
    const started = start();
    await stall.reached();
    await board.api.createBoard({ name: "meanwhile" });
    stall.release();
    expect((await started).warnings).toEqual([
      expect.stringContaining("The last good config applies"),
      expect.stringMatching(/will not see the uncommitted changes .*shared\.txt/),
    ]);
  });

  const endpoints = { local: { url: "http://127.0.0.1:1/v1", keyEnv: "UNSET_KEY" } };
  test.each([
    ["a model has no key", "UNSET_KEY", () => ({ endpoints, profile: { model: "local/m" } })],
    [
      "a queue has no SDK",
      "npm install",
      () => ({ temporal: { address: "127.0.0.1:1" }, profile: { acp: ["false"], queue: "far" } }),
    ],
    ["git fails", "out of order", () => ({ env: { PATH: pathWhereGitFails("--verify") } })],
  ])("is refused if %s", async (_, words, setting) => {
    const board = await boardWith(setting());
    await expect((await getReady(board))()).rejects.toThrow(words);
    expect(board.server.runtime.store.events.pageAfter(0).map(({ type }) => type)).not.toContain("swarm.started");
  });
});

test("if git cannot list the uncommitted changes, the warning says so", async () => {
  const { api } = await boardWith({ env: { PATH: pathWhereGitFails("status") } });
  expect((await api.createSwarm({ plan: PLAN })).warnings).toEqual([
    expect.stringMatching(/uncommitted.*out of order/),
  ]);
});

test("a draft that is cancelled while git is being asked does not start", async () => {
  const stall = stallingProgram("core.fsmonitor");
  const { api } = await boardWith({ env: stall.env });
  const { id } = await api.createSwarm({ plan: PLAN, draft: true });
  const started = api.startSwarm({ id });
  await stall.reached();
  await api.cancelSwarm({ id });
  stall.release();
  await expect(started).rejects.toThrow("Only a draft");
});
