import { existsSync, type FSWatcher, realpathSync, statSync, watch } from "node:fs";
import { basename, dirname } from "node:path";
import type { Config } from "../board/config";
import { messageOf } from "../board/refusal";
import { Signal } from "../system/signal";
import { type LoadedConfig, loadConfig } from "./load";

/** Editors empty a file before they fill it, and an empty config is a valid one with the default limits. */
const SETTLE_MS = 50;

/** The config as it is now. A broken edit leaves the last good config in force, and its faults on show. */
export class LiveConfig {
  readonly changed = new Signal();
  faults: string[] = [];
  edits = 0;
  private loaded: LoadedConfig;
  private version: string;
  private watchers: FSWatcher[] = [];
  private timer?: NodeJS.Timeout;

  /** Throws if the file is faulty, since there is no earlier config to fall back on. */
  constructor(readonly file: string) {
    this.loaded = loadConfig(file);
    this.version = this.versionOnDisk();
  }

  get current(): Config {
    return this.loaded.config;
  }

  get warnings(): string[] {
    return this.loaded.warnings;
  }

  /** For a request, which may arrive just after an edit that the watcher has not reported yet. */
  fresh(): Config {
    // A fault may be mended without touching the config, by creating a prompt file that it names.
    if (this.versionOnDisk() === this.version && this.faults.length === 0) return this.current;
    const before = this.version + this.faults.join();
    try {
      this.loaded = loadConfig(this.file);
      this.faults = [];
    } catch (error) {
      this.faults = messageOf(error).split("\n");
    }
    this.version = this.versionOnDisk();
    if (this.version + this.faults.join() === before) return this.current;
    this.edits++;
    this.changed.emit();
    return this.current;
  }

  /** Watches the directory, because editors save by replacing the file; and a link's target too. */
  watch(): void {
    const paths = new Set([this.file, existsSync(this.file) ? realpathSync(this.file) : this.file]);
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

  private versionOnDisk(): string {
    const stats = [this.file, ...this.loaded.includes].map((file) =>
      statSync(file, { throwIfNoEntry: false, bigint: true }),
    );
    return stats.map((each) => each && `${each.ino}:${each.size}:${each.mtimeNs}`).join();
  }
}
