import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { createClient } from "../../lib/contract/client";
import { installation } from "../../lib/system/installation";
import { planOf } from "./graphs.js";
import { newDir, timed, WORKERS } from "./measure.js";

/** A card for an external worker that never comes, so its swarm starts and nothing runs; and the config that it needs. */
export const UNCLAIMED = { profile: "elsewhere", prompt: "Do your part." };
export const WITH_UNCLAIMED = { profiles: { elsewhere: { external: true } } };

/** A real `muster serve`, on a new home unless it is given one. */
export async function serve(config = {}, home = newDir(), nodeFlags = []) {
  const env = { PATH: process.env.PATH, HOME: home, MUSTER_HOME: home };
  writeFileSync(join(home, "config.yaml"), JSON.stringify({ limits: { workers: WORKERS }, ...config }));
  const server = spawn(process.execPath, [...nodeFlags, installation.bin, "serve", "--port", "0", "--no-open"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [, url, token] = await linkFrom(server);
  const api = createClient({ url, token });
  const submit = (graph, card, options) => api.createSwarm({ plan: planOf(graph, card), cwd: newDir(), ...options });
  return {
    pid: server.pid,
    home,
    url,
    token,
    api,
    submit,
    run: (graph) =>
      timed(async () => assert.equal((await submit(graph, { run: "true" }, { wait: 280 })).status, "done")),
    command: (...args) => promisify(execFile)(process.execPath, [installation.bin, ...args], { env }),
    close: () => server.kill() && once(server, "exit"),
  };
}

async function linkFrom({ stdout }) {
  for await (const line of createInterface(stdout)) {
    const link = /(http:\S+)\/\?token=(\S+)/.exec(line);
    if (link) return link;
  }
  throw new Error("The server ended before it printed its address.");
}
