import { writeFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { createClient } from "../../lib/contract/client";
import { tryToClaim } from "../../lib/server/claim-home";
import { startServer } from "../../lib/server/server";
import { homeAt } from "../../lib/system/home";
import { startModelServer } from "./model-server";
import { tempDir } from "./temp";

/** A mock model that is closed when the test ends. */
export async function modelThat(script, port) {
  const model = await startModelServer(script, port);
  onTestFinished(() => model.close());
  return model;
}

/** A board whose profile `agent` talks to one mock model, as `local/m`. */
export async function withAgent(script, { profile, endpoint, env, ...more } = {}) {
  const model = await modelThat(script);
  const endpoints = { local: { url: model.url, ...endpoint }, ...more.endpoints };
  const profiles = { agent: { model: "local/m", ...profile }, ...more.profiles };
  return Object.assign(await serveHere({ ...more, endpoints, profiles }, env), { model });
}

/** The whole server with its real runners, in the test's own process. */
export async function serveHere(config, env = {}, clock = undefined) {
  const board = Object.assign(new AgentBoard(config, env), { clock });
  onTestFinished(() => board.server.close());
  await board.boot();
  return board;
}

/** Something for a script to wait for, which the test releases. */
export function gate() {
  const latch = {};
  const reached = new Promise((resolve) => (latch.arrive = resolve));
  const opened = new Promise((resolve) => (latch.open = resolve));
  const then = (reply) => async () => {
    latch.arrive();
    await opened;
    return reply;
  };
  return { reached, open: latch.open, before: then };
}

class AgentBoard {
  home = homeAt(tempDir());
  dir = tempDir();

  constructor(config, env) {
    this.env = { PATH: process.env.PATH, HOME: this.dir, ...env };
    this.configure(config);
  }

  configure(config) {
    this.config = config;
    writeFileSync(this.home.config, typeof config === "string" ? config : stringify(config));
  }

  async boot() {
    const { env, clock, port = 0 } = this;
    this.server = await startServer(tryToClaim(this.home), { host: "127.0.0.1", port, env, clock });
    this.api = createClient(this.server);
  }

  async restart() {
    await this.server.close();
    await this.boot();
  }

  start(plan, options) {
    return this.api.createSwarm({ plan: { profile: "agent", dir: this.dir, ...plan }, ...options });
  }

  run(plan) {
    return this.start(plan, { wait: 80 });
  }

  async startCard(card = {}) {
    return (await this.start({ cards: [{ key: "a", prompt: "Do it.", ...card }] })).cards[0];
  }

  /** Runs one card until it comes to rest. */
  async runCard(card) {
    return this.rested(await this.startCard(card));
  }

  rested({ id }) {
    return this.api.getCard({ id, wait: 80 });
  }

  settled({ id }) {
    return this.api.getSwarm({ id, wait: 80 });
  }

  /** The entries of all its runs. */
  async transcript({ id }) {
    const { runs } = await this.api.getCard({ id });
    const pages = await Promise.all(runs.map((run) => this.api.getTranscript({ id: run.id, from: 0 })));
    return pages.flatMap(({ entries }) => entries);
  }
}

export const prompts = (count, more = {}) =>
  Array.from({ length: count }, (_, index) => ({ key: `c${index + 1}`, prompt: `c${index + 1}`, ...more }));
