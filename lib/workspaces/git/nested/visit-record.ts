import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside, readPlainFile, readTextIfPresent } from "../../../system/files";
import type { Home } from "../../../system/home";
import { Git } from "../git";
import { settingsIn } from "../private-config";
import { PrivateRepository } from "../private-repository";
import { Sweep } from "./sweep";
import { isGitDir, Walk } from "./walk";

/** The clock that stamps files is up to a tick behind. */
const TICK_MS = 10;
const MOST_VISITS = 1000;

export interface SweepHost {
  home: Home;
  env: NodeJS.ProcessEnv;
}

/** A visit lasts from the arrival of a confined run until the workspace has been swept with no such run in it. */
interface Visit {
  since: number;
  /** The workspace had a .git, which workers cannot write unless the owner has chosen that. */
  hadGit: boolean;
  /** The text of each config in the user's own repositories within. */
  configs: Record<string, string>;
}

interface Visits {
  root: string;
  /** A worker may write a config in one run, and make a repository around it in another. */
  past: [since: number, until: number][];
  open?: Visit;
}

/** When confined runs were in a workspace. It is on disk, so that a crash leaves no workspace unswept. */
export class VisitRecord {
  constructor(
    private readonly file: string,
    private readonly host: SweepHost,
  ) {}

  async open(root: string): Promise<void> {
    const { past = [], open } = this.read() ?? {};
    if (open) return;
    const since = Date.now() - TICK_MS;
    const [hadGit, configs] = [existsSync(join(root, ".git")), await this.configsIn(root)];
    this.write({ root, past, open: { since, hadGit, configs } });
  }

  /** Gives the sweep that is due, if any is. Call `close` when all of it is done. */
  beginSweep(signal: AbortSignal): { sweep: Sweep; close(): void } | undefined {
    const visits = this.read();
    if (!visits || !existsSync(visits.root)) return void rmSync(this.file, { force: true });
    const { root, open } = visits;
    if (!open) return undefined;
    const past: Visits["past"] = [...visits.past, [open.since, Date.now() + 1]];
    const git = Git.within("/", { env: this.host.env });
    const sweep = new Sweep({
      ...this.boundsOf(root, open.hadGit),
      git,
      wasVisited: (time) => past.some(([since, until]) => since <= time && time <= until),
      settingsBefore: async (config) => {
        if (!open.configs[config]) return [];
        const copy = `${this.file}.config`;
        writeFileSync(copy, open.configs[config]);
        return settingsIn(copy, git)
          .catch(() => [])
          .finally(() => rmSync(copy, { force: true }));
      },
      signal,
    });
    return { sweep, close: () => this.write({ root, past: past.slice(-MOST_VISITS) }) };
  }

  private boundsOf(root: string, hadGit: boolean): { tops: string[]; spared: string[] } {
    const { home } = this.host;
    const layers = new PrivateRepository(root).layers(home).filter(({ path }) => existsSync(path));
    const pathsOf = (wanted: string) =>
      layers.flatMap(({ path, access }) =>
        access === wanted && (hadGit || path !== join(root, ".git")) ? realpathSync(path) : [],
      );
    return { tops: pathsOf("write"), spared: [...pathsOf("read"), realpathSync(home.root)] };
  }

  private async configsIn(root: string): Promise<Visit["configs"]> {
    const configs: Visit["configs"] = {};
    if (isInside(this.host.home.root, root)) return configs;
    const { tops, spared } = this.boundsOf(root, true);
    for await (const folder of new Walk(tops, spared).near()) {
      const config = join(folder.path, "config");
      if (isGitDir(folder)) configs[config] = await readPlainFile(config);
    }
    return configs;
  }

  private read(): Visits | undefined {
    // A power cut may leave the file empty.
    const text = readTextIfPresent(this.file);
    return text ? JSON.parse(text) : undefined;
  }

  private write(visits: Visits): void {
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    writeFileSync(`${this.file}.tmp`, JSON.stringify(visits));
    renameSync(`${this.file}.tmp`, this.file);
  }
}
