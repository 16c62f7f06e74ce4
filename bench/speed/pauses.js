import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { planOf, tangle } from "./graphs.js";
import { makeHistory } from "./history.js";
import { csvOf, largestYaml } from "./large-inputs.js";
import { newDir, WORKERS } from "./measure.js";
import { probed } from "./probed.js";
import { serve, UNCLAIMED, WITH_UNCLAIMED } from "./served.js";
import { report, seconds, written } from "./verdict.js";

const CARDS = 50_000;
/** An archive holds 64 MB, which is the history of a few thousand more than this. */
const ARCHIVED_CARDS = 25_000;
const LONGEST_WAIT_MS = 100;
const LISTING_REST_MS = 20;
const CONFIG = { ...WITH_UNCLAIMED, limits: { workers: WORKERS, requestsPerMinute: 10_000_000 } };

/** In an order that one swarm allows. */
const CONTROLS = [
  ["Starting a draft", "startSwarm"],
  ["Limiting its workers", "editSwarm", { workers: 4 }],
  ["Pausing", "pauseSwarm"],
  ["Resuming", "resumeSwarm"],
  ["Cancelling", "cancelSwarm"],
  ["Shelving", "shelveSwarm"],
  ["Unshelving", "unshelveSwarm"],
  ["Retrying", "retrySwarm"],
];

const histories = new Map();

const CASES = {
  plan: () =>
    onServer(undefined, (server) => {
      const graph = tangle(CARDS);
      const store = () => server.submit(graph, UNCLAIMED, { brief: true });
      return measure("Storing a plan", server, () => wholeOrNotAtAll(server, store));
    }),

  yaml: () =>
    onServer(undefined, (server) => {
      const { cards, text } = largestYaml();
      const store = () => server.api.createSwarm({ plan: text, cwd: newDir(), brief: true });
      return measure(`Storing ${written(cards)} as YAML`, server, store);
    }),

  "import-csv": () =>
    onServer(undefined, (server) => {
      const content = Buffer.from(csvOf(tangle(CARDS))).toString("base64");
      const request = { name: "tasks.csv", content, profile: UNCLAIMED.profile, cwd: newDir() };
      return measure("Importing tasks from CSV", server, async () =>
        assert.equal(cardsIn((await server.api.importPlan(request)).swarm), CARDS),
      );
    }),

  async "import-archive"() {
    const { id, copy } = await historyOf(ARCHIVED_CARDS);
    const archive = await onServer(copy(), async ({ api }) => JSON.parse(await (await api.exportSwarm({ id })).text()));
    await onServer(undefined, (server) =>
      measure(`Importing ${written(ARCHIVED_CARDS)} archived`, server, async () => {
        const { swarms } = await server.api.importArchive({ archive, allowCommands: true });
        assert.equal(swarms[0].cards, ARCHIVED_CARDS);
      }),
    );
  },

  "export-archive": () =>
    onHistory(`Archiving ${written(ARCHIVED_CARDS)} cards`, (api, id) => api.exportSwarm({ id }), {
      cards: ARCHIVED_CARDS,
    }),
  "export-csv": () => onHistory("Exporting CSV", (api, id) => api.exportSwarm({ id, format: "csv" })),
  "export-plan": () => onHistory("Exporting a plan", (api, id) => api.exportSwarm({ id, format: "plan" })),
  swarm: () =>
    onHistory("Reading a swarm", async (api, id) => assert.equal((await api.getSwarm({ id })).cards.length, CARDS)),
  report: () => onHistory("A report", (api, id) => api.getReport({ id })),
  timeline: () => onHistory("A timeline", (api, id) => api.getTimeline({ id })),

  "forecast-plan": () =>
    onServer(undefined, (server) => {
      const plan = planOf(tangle(CARDS), UNCLAIMED);
      return measure("Forecasting a plan", server, () => server.api.forecastPlan({ plan, cwd: newDir() }));
    }),

  "forecast-swarm": () =>
    onServer(undefined, async (server) => {
      const { id } = await server.submit(tangle(CARDS), UNCLAIMED, { brief: true });
      await measure("Forecasting a swarm", server, () => server.api.getForecast({ id }));
    }),

  control: () =>
    onServer(undefined, async (server) => {
      const { api } = server;
      const { id } = await server.submit(tangle(CARDS), UNCLAIMED, { brief: true, draft: true });
      for (const [what, name, input] of CONTROLS) await measure(what, server, () => api[name]({ id, ...input }));
    }),

  backup: () => onHistory("A backup", (api) => api.createBackup({}), { files: true }),

  prune: () =>
    onHistory(
      "Pruning",
      async (api) => {
        const { shelved, logs } = await api.prune({ shelve: 1, logs: 1, events: 1, workspaces: 1 });
        assert.deepEqual({ shelved, logs }, { shelved: 1, logs: CARDS });
      },
      { files: true },
    ),
};

/** Each case of large work, under the name of its part. */
export const PAUSES = Object.fromEntries(Object.entries(CASES).map(([name, run]) => [`pauses:${name}`, run]));

function historyOf(cards) {
  if (!histories.has(cards)) histories.set(cards, makeHistory(cards));
  return histories.get(cards);
}

async function onHistory(what, work, { cards = CARDS, files } = {}) {
  const { id, copy } = await historyOf(cards);
  await onServer(copy({ files }), (server) => measure(what, server, () => work(server.api, id)));
}

async function onServer(home, use) {
  const server = await serve(CONFIG, home);
  return use(server).finally(server.close);
}

/** Work that is refused or fails is a miss, and the other cases still run. */
async function measure(what, server, work) {
  try {
    const { ms, read, write } = await probed(server, work);
    const figures = `a read waits ${Math.round(read)} ms, a write ${Math.round(write)} ms; it takes ${seconds(ms)}`;
    report(what, figures, Math.max(read, write) <= LONGEST_WAIT_MS);
  } catch (error) {
    report(what, `failed: ${error.message}`, false);
  }
}

/** Lists the swarms for as long as the plan is being stored, and once more. */
async function wholeOrNotAtAll({ api }, store) {
  const list = async () => (await api.listSwarms({})).swarms;
  const earlier = new Set((await list()).map(({ id }) => id));
  const newSizes = async () => (await list()).filter(({ id }) => !earlier.has(id)).map(cardsIn);
  let storing = true;
  async function watch() {
    while (storing) {
      for (const cards of await newSizes()) assert.equal(cards, CARDS, "The list showed a part of the plan.");
      await sleep(LISTING_REST_MS);
    }
  }
  await Promise.all([watch(), store().finally(() => (storing = false))]);
  assert.deepEqual(await newSizes(), [CARDS]);
}

function cardsIn({ counts }) {
  return Object.values(counts).reduce((total, some) => total + some, 0);
}
