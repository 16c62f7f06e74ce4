import { existsSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Profile } from "../../board/profile";
import { sandboxOf } from "../../board/sandbox";
import { credentialStores, userHome } from "../../sandbox/credential-stores";
import { isInside } from "../../system/files";
import { realPathOf } from "../boundary";
import { namesCredentials } from "./names";
import { nearbyFiles } from "./nearby-files";
import type { Tracking } from "./tracking";

export interface Surroundings {
  workspace: string;
  /** The swarm's `copy` setting. */
  copy: string[];
  tracking: Tracking;
  profile: Profile;
  /** The machine's environment. */
  env: NodeJS.ProcessEnv;
}

/** All of these are free of links, as far as they exist. */
interface Places {
  root: string;
  stores: string[];
  allowed: string[];
}

/** The files in a run's workspace that hold credentials, and so are closed to its file tools and are no artifacts. */
export class CredentialFiles {
  private readonly own = new Set<string>();
  private places?: Promise<Places>;

  constructor(private readonly around: Surroundings) {}

  /** Finishes the sentence `"path" …`, if the path is closed or leads to a file that is. */
  async refusalOf(path: string, purpose: "read" | "write"): Promise<string | undefined> {
    const { root } = await this.findPlaces();
    const real = await realPathOf(resolve(root, path));
    const isNew = !existsSync(real);
    const closed = (await this.closedAmong([path])).get(path);
    if (closed === undefined && isNew && purpose === "write") this.own.add(real);
    if (closed === undefined) return undefined;
    const name = isInside(root, closed) ? relative(root, closed) : closed;
    const line = `sandbox: { read: [${/^[\w./-]+$/.test(name) ? name : JSON.stringify(name)}] }`;
    return `may hold credentials, and git does not track it. The owner can allow it with \`${line}\``;
  }

  /** Those of these paths that are closed, each with the file that makes it so. */
  async closedAmong(paths: string[]): Promise<Map<string, string>> {
    const places = await this.findPlaces();
    const { root, stores, allowed } = places;
    const namesOf = this.nameFinder(places);
    const suspects = new Map<string, string[]>();
    for (const path of paths) {
      const given = resolve(root, path);
      const named = join(await realPathOf(dirname(given)), basename(given));
      const real = await realPathOf(named);
      const stats = statsOf(real);
      const holdsCredentials = (name: string) => covers(stores, name) || (stats?.isFile() && namesCredentials(name));
      const names = this.own.has(real) ? [] : [named, real, ...namesOf(stats)];
      suspects.set(
        path,
        names.filter((name) => holdsCredentials(name) && !covers(allowed, name)),
      );
    }
    const inside = [...new Set([...suspects.values()].flat())].filter(
      (name) => isInside(root, name) && !covers(stores, name),
    );
    const tracked = inside.length > 0 ? await this.around.tracking(inside.map((name) => relative(root, name))) : [];
    const closed = new Map<string, string>();
    for (const [path, names] of suspects) {
      const name = names.find((each) => !tracked.includes(relative(root, each)));
      if (name !== undefined) closed.set(path, name);
    }
    return closed;
  }

  /** The user's credential stores that lie in the workspace, and that the owner has allowed no part of. */
  async closedStores(): Promise<string[]> {
    const { root, stores, allowed } = await this.findPlaces();
    const isAllowed = (store: string) => allowed.some((path) => isInside(path, store) || isInside(store, path));
    return stores.filter((store) => isInside(root, store) && existsSync(store) && !isAllowed(store));
  }

  /** A hard link does not say what its other names are, so they are sought where credentials are kept. */
  private nameFinder({ root, stores }: Places): (stats: Stats | undefined) => string[] {
    let known: { name: string; stats?: Stats }[] | undefined;
    return (file) => {
      if (!file?.isFile() || file.nlink < 2) return [];
      known ??= [
        ...nearbyFiles([root, ...this.around.copy.map((path) => join(root, path))]).filter(namesCredentials),
        ...nearbyFiles(stores),
      ].map((name) => ({ name, stats: statsOf(name) }));
      return known.flatMap(({ name, stats }) => (stats?.ino === file.ino && stats.dev === file.dev ? name : []));
    };
  }

  /** A worktree is made after its run starts, so the places are found only when they are needed. */
  private findPlaces(): Promise<Places> {
    const { workspace, profile, env } = this.around;
    const withTargets = async (paths: string[]) => [
      ...paths,
      ...(await Promise.all(paths.filter(existsSync).map(realPathOf))),
    ];
    this.places ??= realPathOf(workspace).then(async (root) => {
      const HOME = await realPathOf(userHome(env));
      const read = sandboxOf(profile)?.read ?? [];
      const stores = await withTargets(credentialStores({ ...env, HOME }));
      return {
        root,
        // A workspace within a store, as every worktree in ~/.muster is, was put there on purpose.
        stores: [...new Set(stores)].filter((store) => !isInside(store, root)),
        allowed: await withTargets(
          read.map((path) =>
            resolve(
              root,
              path.replace(/^~(?=$|\/)/, () => HOME),
            ),
          ),
        ),
      };
    });
    return this.places;
  }
}

/** These paths are all absolute and normal, and there are many to compare. */
function covers(folders: string[], path: string): boolean {
  return folders.some((folder) => path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`));
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
