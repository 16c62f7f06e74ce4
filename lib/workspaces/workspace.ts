import { mkdir } from "node:fs/promises";
import type { Swarm } from "../board/swarm";
import { isDirectory } from "../system/files";
import type { Home } from "../system/home";

/** The directory that a card works in. A scratch directory lasts across its attempts, and is its children's too. */
export function workspaceOf(swarm: Swarm, cardId: string, home: Home): string {
  return swarm.workspace === "dir" && swarm.dir !== null ? swarm.dir : home.scratch(cardId);
}

export async function prepareWorkspace(swarm: Swarm, cardId: string, home: Home): Promise<string> {
  const dir = workspaceOf(swarm, cardId, home);
  if (swarm.workspace === "scratch") await mkdir(dir, { recursive: true });
  else if (!isDirectory(dir)) throw new Error(`The directory ${dir} is gone. Restore it, then retry.`);
  return dir;
}
