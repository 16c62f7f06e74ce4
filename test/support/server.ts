import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { createClient } from "../../lib/contract/client";
import { tryLock } from "../../lib/store/store";
import { homeAt } from "../../lib/system/home";
import { installation } from "../../lib/system/installation";
import { listProcesses } from "../../lib/system/processes/process-table";
import { tempDir } from "./temp";

/** A command that lasts until the test writes the file of this name. */
export const until = (file) => `until [ -e ${file} ]; do sleep 0.05; done`;

/** Starts a process in a session of its own, and prints its pid. macOS has no `setsid`. */
export const DAEMON = `node -p 'const child = child_process.spawn("sleep", ["600"], { detached: true, stdio: "ignore" }); child.unref(), String(child.pid)'`;

export const eventually = (read) => expect.poll(read, { interval: 20 });

/** All that is in a home, once its ended runs' temporary files have gone. They outlast their cards by a moment. */
export async function pathsIn(home) {
  const temporary = () => [home.sandboxes, home.live].filter(existsSync).flatMap((dir) => readdirSync(dir));
  await eventually(temporary).toEqual([]);
  return readdirSync(home.root, { recursive: true }).sort();
}

/** Those of these processes that still run. A zombie does not. */
export async function living(pids) {
  return (await listProcesses()).map(({ pid }) => pid).filter((pid) => pids.includes(pid));
}

export function newUser(config, env) {
  return new User(config, env);
}

/** A real `muster serve` on a new home. */
export function serve(config, env) {
  return newUser(config, env).serve();
}

/** Someone with a directory to work in, a Muster home, and a clean environment. */
class User {
  root = tempDir();
  dir = join(this.root, "project");
  home = homeAt(join(this.root, "home"));
  commands = [];
  /** A program, with its arguments, through which each command is started. */
  through = [];
  program = [process.execPath, installation.bin];

  constructor(config = {}, env = {}) {
    this.env = { PATH: process.env.PATH, HOME: this.root, MUSTER_HOME: this.home.root, BROWSER: "none", ...env };
    for (const dir of [this.dir, this.home.root]) mkdirSync(dir);
    writeFileSync(this.home.config, stringify(config));
    onTestFinished(() => this.leave());
  }

  write(name, content = "") {
    const file = join(this.dir, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : stringify(content));
    return name;
  }

  read(name) {
    const file = join(this.dir, name);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }

  /** Waits for the file to have this many whole lines. */
  async lines(name, count = 1) {
    const whole = () => this.read(name).split("\n").slice(0, -1);
    await eventually(() => whole().length).toBeGreaterThanOrEqual(count);
    return whole();
  }

  async pids(name, count) {
    return (await this.lines(name, count)).map(Number);
  }

  /** The server or host that has the home, if any. */
  holder() {
    try {
      return JSON.parse(readFileSync(this.home.address, "utf8"));
    } catch {
      return undefined;
    }
  }

  /** Starts a command. Its `stdout` and `stderr` grow as it runs, and `ended` gives them with its exit code. */
  muster(args, { input = "", env = {} } = {}) {
    const options = { cwd: this.dir, env: { ...this.env, ...env } };
    const [program, ...rest] = [...this.through, ...this.program, ...args];
    const child = spawn(program, rest, options);
    const command = { child, stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (command[name] += text));
    child.stdin.on("error", () => {}).end(input);
    command.ended = once(child, "close").then(([code]) => ({ code, stdout: command.stdout, stderr: command.stderr }));
    this.commands.push(command);
    return command;
  }

  run(plan, ...args) {
    return this.muster(["run", this.write(`plan-${this.commands.length}.yaml`, plan), ...args]);
  }

  async serve(args = ["--no-open"]) {
    const command = this.muster(["serve", "--port", "0", ...args]);
    const link = () => /(http:\S+)\/\?token=(\S+)\n/.exec(command.stdout);
    await eventually(() => link() !== null || command.child.exitCode !== null).toBe(true);
    if (!link()) throw new Error((await command.ended).stderr);
    return new Server(this, command, link()[1], link()[2]);
  }

  /** A killed server's helper ends its workers, and holds the server's standard error open until it has. */
  async leave() {
    for (const { child } of this.commands) child.kill("SIGKILL");
    await Promise.all(this.commands.map(({ ended }) => ended));
    const holder = this.holder();
    if (holder?.kind === "host") await endHost(holder);
    // A host that leaves by itself withdraws its address first, and writes to the home until it gives up the lock.
    if (existsSync(this.home.lock)) await eventually(() => isFree(this.home.lock)).toBe(true);
  }
}

async function endHost({ pid }) {
  try {
    process.kill(pid, "SIGTERM");
  } catch {
    // It has just left by itself.
  }
  await eventually(() => living([pid])).toEqual([]);
}

function isFree(lock) {
  const release = tryLock(lock);
  release?.();
  return release !== undefined;
}

class Server {
  constructor(user, command, url, token) {
    Object.assign(this, { user, command, url, token, api: createClient({ url, token }) });
  }

  start(plan, options = {}) {
    return this.api.createSwarm({ plan, cwd: this.user.dir, ...options });
  }

  /** Runs a plan until it settles. */
  run(plan) {
    return this.start(plan, { wait: 80 });
  }

  async runCard(card) {
    return (await this.run({ cards: [{ key: "a", ...card }] })).cards[0];
  }

  settled({ id }) {
    return this.api.getSwarm({ id, wait: 80 });
  }

  fetch(path, init = {}) {
    return fetch(this.url + path, { ...init, headers: { Authorization: `Bearer ${this.token}`, ...init.headers } });
  }

  async kill(signal = "SIGKILL") {
    this.command.child.kill(signal);
    await once(this.command.child, "exit");
  }
}
