import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "./free-port.js";
import { cacheFor, installFromConda } from "./outside.js";

/** Holds the programs, the models and the servers' logs. */
export const CACHE = cacheFor("muster-models");

/** They bring libraries of the same names, so each has a prefix of its own. */
export function installModelServers() {
  return {
    ollama: installFromConda(join(CACHE, "ollama"), "ollama=*=cpu*", "ollama"),
    llamaCpp: installFromConda(join(CACHE, "llama.cpp"), "llama.cpp=*=cpu*", "llama-server"),
  };
}

/** At its default settings. Its `env` also lets the `ollama` command reach it. */
export async function startOllama() {
  const port = await freePort();
  const env = { OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: "1" };
  return start("ollama", [installModelServers().ollama, "serve"], env, port, "/api/version");
}

export async function startLlamaCpp(args) {
  const port = await freePort();
  const argv = [installModelServers().llamaCpp, "--host", "127.0.0.1", "--port", String(port), "--metrics", ...args];
  return start("llama.cpp", argv, {}, port, "/health");
}

async function start(name, [program, ...args], variables, port, healthPath) {
  const home = join(CACHE, "home");
  mkdirSync(home, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, ...variables };
  const logFile = join(CACHE, `${name}.log`);
  const log = openSync(logFile, "w");
  const child = spawn(program, args, { env, stdio: ["ignore", log, log] });
  const ended = once(child, "exit");
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(origin + healthPath).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${name} did not start. See ${logFile}.`);
    await sleep(200);
  }
  return {
    origin,
    env,
    async stop() {
      child.kill();
      await ended;
    },
  };
}
