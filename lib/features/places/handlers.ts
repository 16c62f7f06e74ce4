import type { KnownDirectory } from "../../board/place";
import type { Handlers } from "../../operations/call";
import { isDirectory, isInside } from "../../system/files";
import { liesInRepository } from "../../workspaces/git/repository";

const MOST_RECENT = 8;

export const placeHandlers = {
  listDirectories(_, { store, home }) {
    // Muster's own directories hold workers' work and the trials of experiments, so they are left out.
    const isUsers = (dir: string) => !isInside(home.root, dir) && isDirectory(dir);
    const known = new Map<string, KnownDirectory["from"]>();
    for (const dir of store.swarms.recentDirectories().filter(isUsers).slice(0, MOST_RECENT)) known.set(dir, "swarm");
    if (isUsers(process.cwd())) known.set(process.cwd(), "server");
    for (const { dir } of store.boards.all()) if (dir && isDirectory(dir)) known.set(dir, "board");
    return { directories: [...known].map(([dir, from]) => ({ dir, from, isRepository: liesInRepository(dir) })) };
  },
} satisfies Partial<Handlers>;
