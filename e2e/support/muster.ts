import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import Database from "better-sqlite3";
import { createClient } from "../../lib/contract/client";

export const REPOSITORY = join(import.meta.dirname, "../..");
const PROGRAM = join(REPOSITORY, "bin/muster.js");

/** A real `muster serve`, with a home and a work directory of its own and none of the caller's environment. */
export class Muster {
  private readonly root = realpathSync(mkdtempSync(join(tmpdir(), "muster-")));
  private readonly home = join(this.root, "home");
  readonly dir = join(this.root, "work");
  private readonly env = {
    PATH: process.env.PATH,
    HOME: this.root,
    MUSTER_HOME: this.home,
    NODE_ENV: "production",
  } as const;
  private server?: ChildProcess;
  url = "";
  token = "";

  /** The server also gets `variables`. */
  constructor(private readonly variables: Record<string, string> = {}) {
    mkdirSync(this.home);
    mkdirSync(this.dir);
  }

  get api() {
    return createClient({ url: this.url, token: this.token });
  }

  /** After a stop, it comes back at the same address. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(process.execPath, [PROGRAM, "serve", "--port", port, "--no-open"], {
      cwd: this.dir,
      env: { ...this.env, ...this.variables },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.server = server;
    for await (const line of createInterface(server.stdout)) {
      const [, url, token] = /(http:\/\/[\d.:]+)\/\?token=([\w-]+)/.exec(line) ?? [];
      if (!url || !token) continue;
      [this.url, this.token] = [url, token];
      return;
    }
    throw new Error("The server ended before it printed its address.");
  }

  async stop(): Promise<void> {
    if (this.server?.kill()) await once(this.server, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs a `muster` command against this server, and gives what it prints. */
  command(...args: string[]): string {
    return execFileSync(process.execPath, [PROGRAM, ...args], { env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  configure(yaml: string): void {
    writeFileSync(join(this.home, "config.yaml"), yaml);
  }

  /** Changes the database behind the server's back. */
  sql(statement: string): void {
    new Database(join(this.home, "muster.db")).exec(statement).close();
  }

  /** Lets go of the commands that wait `until(name)`. */
  release(name: string): void {
    writeFileSync(join(this.dir, name), "");
  }
}

/** A shell command that holds its card open until the test releases it. */
export function until(name: string): string {
  return `while [ ! -e ${name} ]; do sleep 0.05; done`;
}
