import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";

/** These hold thousands of folders, in which people seldom run git. */
const BULKY = new Set(["node_modules", "site-packages", "target", "objects"]);
export const MOST_NEAR = 1000;

export interface Folder {
  path: string;
  /** Absent if it could not be listed. */
  entries?: Dirent[];
}

/** Git takes a folder of any name for a repository. The names are compared as a file system that ignores case would. */
export function isGitDir({ entries = [] }: Folder): boolean {
  const has = (name: string) => entries.some((entry) => entry.name.toLowerCase() === name);
  return has("head") && (has("commondir") || (has("objects") && has("refs")));
}

/** Lists folders from the top down, in two parts, and follows no link. */
export class Walk {
  private readonly first: string[];
  private readonly later: string[] = [];

  constructor(
    tops: string[],
    private readonly skipped: string[],
    private readonly list = (path: string) => readdir(path, { withFileTypes: true }),
  ) {
    this.first = [...tops];
  }

  /** The project's own folders, which take a bounded time however much is installed. */
  async *near(): AsyncGenerator<Folder> {
    for (let listed = 0; listed < MOST_NEAR; listed++) {
      const path = this.first.shift();
      if (path === undefined) return;
      yield await this.open(path);
    }
  }

  async *rest(): AsyncGenerator<Folder> {
    const next = () => this.first.pop() ?? this.later.pop();
    for (let path = next(); path !== undefined; path = next()) yield await this.open(path);
  }

  private async open(path: string): Promise<Folder> {
    const entries = await this.list(path).catch(() => undefined);
    for (const entry of entries ?? []) {
      if (!entry.isDirectory()) continue;
      const inner = join(path, entry.name);
      if (!this.skipped.includes(inner)) (BULKY.has(entry.name) ? this.later : this.first).push(inner);
    }
    return { path, entries };
  }
}
