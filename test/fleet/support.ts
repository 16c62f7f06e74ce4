import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { newId } from "../../lib/system/ids";
import { freePort } from "../../scripts/support/free-port.js";
import { startTemporal } from "../../scripts/support/temporal-server.js";
import { repositoryIn } from "../support/repository";
import { eventually, newUser } from "../support/server";
import { tempDir } from "../support/temp";

export const installSdk = (home) => symlinkSync(process.env.TEMPORAL_SDK, home.sdk);

/** A Temporal server for one test, which keeps its state when it is killed and started again. */
export async function ownTemporal(options) {
  const home = tempDir();
  const start = (port) => startTemporal({ home, database: join(home, "temporal.db"), port, ...options });
  let server = await start();
  onTestFinished(() => server.kill());
  return {
    address: server.address,
    port: server.port,
    kill: () => server.kill(),
    async start() {
      server = await start(server.port);
    },
  };
}

/** A real `muster serve` whose profiles are all on one queue, and which comes back at the same address. */
export async function serveFleet({ profiles, temporal, ...config }, env) {
  const queue = newId();
  const settings = { address: inject("temporalAddress"), ...temporal };
  const queued = Object.entries(profiles).map(([name, profile]) => [name, { queue, ...profile }]);
  const user = newUser({ ...config, temporal: settings, profiles: Object.fromEntries(queued) }, env);
  installSdk(user.home);
  const args = ["--no-open", "--port", String(await freePort())];
  const board = await user.serve(args);
  const { token } = await board.api.createToken({ name: "fleet", role: "worker" });
  return Object.assign(board, {
    queue,
    addWorker: (name, options) =>
      startWorker({ name, queue, address: settings.address, url: board.url, token, api: board.api, ...options }),
    async comeBack() {
      board.command = (await user.serve(args)).command;
    },
  });
}

/** Moves the profile `agent` of a board in this process to a queue, and gives it one worker. */
export async function onQueue(board, { temporal, ...options } = {}) {
  const [queue, address] = [newId(), inject("temporalAddress")];
  const { profiles } = board.config;
  board.configure({
    ...board.config,
    temporal: { address, ...temporal },
    profiles: { ...profiles, agent: { ...profiles.agent, queue } },
  });
  installSdk(board.home);
  board.port = Number(new URL(board.server.url).port);
  const { token } = await board.api.createToken({ name: "fleet", role: "worker" });
  board.addWorker = (name, more) =>
    startWorker({ name, queue, address, url: board.server.url, token, api: board.api, ...more });
  board.worker = await board.addWorker("one", options);
  // The board stops its runs as it closes, which it can do at once only while their worker is there.
  onTestFinished(() => board.server.close());
  return board;
}

/** A real `muster worker`, with a home of its own. Resolves once the board lists it, unless there is no `api` to ask. */
async function startWorker({ name, queue, address, url, token, api, config, env, args = [] }) {
  const user = newUser(config, { MUSTER_URL: url, MUSTER_TOKEN: token, ...env });
  installSdk(user.home);
  const command = user.muster(["worker", "--temporal", address, "--queue", queue, "--name", name, ...args]);
  const isListed = async () => (await api.getStatus({})).machines.some((machine) => machine.name === name);
  if (api) {
    await eventually(async () => command.child.exitCode !== null || (await isListed())).toBe(true);
    if (command.child.exitCode !== null) throw new Error(command.stderr);
  }
  return Object.assign(command, { name, user });
}

/** A repository whose `origin` is a bare one. */
export function repositoryWithRemote(files) {
  const parent = tempDir();
  const repository = repositoryIn(parent, files);
  const remote = join(parent, "remote.git");
  repository.git("init", "--bare", remote);
  repository.git("remote", "add", "origin", remote);
  return { ...repository, remote, remoteRefs: () => repository.git("ls-remote", "origin") };
}

/** All that Temporal has on record of a run, with its payloads decoded. */
export function historyOf(runId, address = inject("temporalAddress")) {
  const args = ["workflow", "show", "--address", address, "--workflow-id", runId, "--output", "json"];
  const json = execFileSync(process.env.TEMPORAL_PROGRAM, args, {
    env: { PATH: process.env.PATH, HOME: tempDir() },
    encoding: "utf8",
  });
  return JSON.stringify(
    JSON.parse(json, (key, value) => (key === "data" ? Buffer.from(value, "base64").toString() : value)),
  );
}
