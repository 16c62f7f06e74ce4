import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import picomatch from "picomatch";
import type { AgentProgram } from "../../../board/profile";
import { messageOf } from "../../../board/refusal";
import { userHome } from "../../../sandbox/credential-stores";
import { all, type Layer } from "../../../sandbox/layers";
import { isDirectory } from "../../../system/files";
import { MAY_SWITCH, MORE_SETTINGS, STORES, type Store } from "../programs/stores";
import { cloudCredentials } from "./clouds";
import { LoginCopy } from "./login-copy";
import type { ProgramFolder } from "./program-folder";

export const SYNC_MS = 500;

interface Borrower {
  program: AgentProgram;
  model: string | null;
  isOnOwnLogin: boolean;
  /** What it would have if it were not confined. */
  env: Record<string, string>;
  explain(text: string): void;
}

/** A confined program's own folders, in place of the user's. For one run they hold the user's settings and login. */
export class StandIn {
  readonly env: Record<string, string> = {};
  private readonly readable: string[] = [];
  private readonly writable: string[] = [];
  private readonly lent: string[] = [];
  private readonly switches: string[] = [];
  private readonly logins = new Set<LoginCopy>();
  private syncing = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly folder: ProgramFolder,
    private readonly borrower: Borrower,
  ) {}

  async open(): Promise<void> {
    for (const store of STORES[this.borrower.program]) this.furnish(store);
    await this.sync();
    this.timer = setInterval(() => void this.sync(), SYNC_MS).unref();
  }

  /** The folders above those that it writes are read-only, so it cannot put a link in their place while Muster writes there. */
  layers(): Layer[] {
    const { program, model, isOnOwnLogin, env } = this.borrower;
    const texts = [`model=${model}`, ...Object.entries(env).map((pair) => pair.join("=")), ...this.switches];
    const clouds = isOnOwnLogin ? cloudCredentials(program, texts, { HOME: this.home, ...env }) : [];
    const more = MORE_SETTINGS.flatMap((name) => env[name] || []);
    return [...all("read", [...this.readable, ...clouds, ...more, this.folder.root]), ...all("write", this.writable)];
  }

  /** Only what the program made itself, such as its session, stays in Muster's home. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.sync();
    try {
      for (const name of this.lent) this.folder.remove(name);
    } catch {
      // A worker may have left something that cannot be removed, which is no reason to fail its run.
    }
  }

  private get home(): string {
    return userHome(this.borrower.env as NodeJS.ProcessEnv);
  }

  private furnish({ variable, usual, folder, sharedAs, settings, hasSettingsAlways, logins }: Store): void {
    const { env, isOnOwnLogin } = this.borrower;
    const base = env[variable] || join(this.home, usual);
    const [theirs, ours] = [join(base, folder), join(sharedAs ?? ".", folder)];
    this.env[variable] = this.folder.open(sharedAs ?? ".");
    this.writable.push(this.folder.open(ours));
    if (sharedAs) {
      for (const name of namesIn(base).filter((each) => each !== folder))
        this.folder.link(this.lend(join(sharedAs, name)), join(base, name));
    }
    if (isOnOwnLogin || hasSettingsAlways) {
      for (const name of namesIn(theirs).filter((each) => picomatch.isMatch(each, settings, { dot: true })))
        this.lendSetting(join(theirs, name), join(ours, name));
    }
    for (const name of isOnOwnLogin ? logins : []) {
      this.folder.remove(join(ours, name));
      this.logins.add(new LoginCopy(join(theirs, name), this.folder, this.lend(join(ours, name))));
    }
  }

  /** A file is copied, since programs rewrite theirs. The original is readable too, as a setting may name it by its path. */
  private lendSetting(original: string, name: string): void {
    const stats = statSync(original, { throwIfNoEntry: false });
    this.readable.push(original);
    if (stats?.isDirectory()) this.folder.link(this.lend(name), realpathSync(original));
    if (!stats?.isFile()) return;
    const content = readFileSync(original);
    this.folder.write(this.lend(name), content, 0o600 | (stats.mode & 0o100));
    if (MAY_SWITCH.test(basename(name))) this.switches.push(String(content));
  }

  private lend(name: string): string {
    this.lent.push(name);
    return name;
  }

  private sync(): Promise<void> {
    for (const login of this.logins) {
      this.syncing = this.syncing
        .then(() => login.sync())
        .catch((error) => {
          this.logins.delete(login);
          this.borrower.explain(
            `Muster cannot keep ${login.original} up to date (${messageOf(error)}). You may have to sign in again.`,
          );
        });
    }
    return this.syncing;
  }
}

function namesIn(dir: string): string[] {
  return isDirectory(dir) ? readdirSync(dir) : [];
}
