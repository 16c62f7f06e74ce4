import { type FSWatcher, realpathSync, statSync, watch } from "node:fs";
import { basename, dirname } from "node:path";
import type { Config } from "../board/config";
import { messageOf } from "../board/refusal";
import { Signal } from "../system/signal";
import { loadConfig } from "./load";

/** Editors empty a file before they fill it, and an empty config is a valid one with the default limits. */
const SETTLE_MS = 50;

/** The config as it is now. A broken edit leaves the last good config in force, and its faults on show. */
export class LiveConfig {
  readonly changed = new Signal();
  faults: string[] = [];
  private config: Config;
  private version: string;
  private watchers: FSWatcher[] = [];
  private timer?: NodeJS.Timeout;

  /** Throws if the file is faulty, since there is no earlier config to fall back on. */
  constructor(readonly file: string) {
    this.version = versionOf(file);
    this.config = loadConfig(file);
  }

  get current(): Config {
    return this.config;
  }

  /** For a request, which may come hard on the heels of an edit that the watcher has yet to report. */
  fresh(): Config {
    const version = versionOf(this.file);
    if (version === this.version) return this.config;
    this.version = version;
    try {
      this.config = loadConfig(this.file);
      this.faults = [];
    } catch (error) {
      this.faults = messageOf(error).split("\n");
    }
    this.changed.emit();
    return this.config;
  }

  /** Watches the directory, because editors save by replacing the file; and a link's target too. */
  watch(): void {
    const paths = new Set([this.file, this.version === ABSENT ? this.file : realpathSync(this.file)]);
    this.watchers = [...paths].map((path) =>
      watch(dirname(path), (_, name) => {
        if (name !== basename(path)) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.fresh(), SETTLE_MS);
      }).on("error", () => {}),
    );
  }

  close(): void {
    clearTimeout(this.timer);
    for (const watcher of this.watchers) watcher.close();
  }
}

const ABSENT = "absent";

function versionOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false, bigint: true });
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}` : ABSENT;
}
