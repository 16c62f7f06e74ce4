import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Card } from "../board/card";
import { isOnSwarmsBranch } from "../board/fan-out";
import { branchOf, type Swarm } from "../board/swarm";
import type { Store } from "../store/store";
import type { Home } from "../system/home";
import type { Git } from "./git/git";
import { Worktree } from "./git/worktree";

interface Places {
  store: Store;
  home: Home;
}

/** The directory that a card works in. One of Muster's making lasts across attempts, and a scratch one is shared with delegated children. */
export function workspaceOf(card: Card, swarm: Swarm, { store, home }: Places): string {
  if (swarm.workspace === "worktree")
    return join(home.scratch(card.id), swarm.repository?.prefix ?? "", ".").replace(/\/$/, "");
  return swarm.workspace !== "scratch" && swarm.dir !== null ? swarm.dir : home.scratch(store.cards.rootOf(card).id);
}

/** A worktree is made later, as the first stage of its run. */
export async function prepareWorkspace(card: Card, swarm: Swarm, places: Places): Promise<string> {
  const dir = workspaceOf(card, swarm, places);
  const usersOwn = swarm.repository?.root ?? dir;
  if (swarm.workspace === "scratch") await mkdir(dir, { recursive: true });
  else if (!existsSync(`${usersOwn}/`)) throw new Error(`The directory ${usersOwn} is gone. Restore it, then retry.`);
  return dir;
}

export function cardBranchOf(swarm: Pick<Swarm, "id">, cardId: string): string {
  return `${branchOf(swarm)}-${cardId}`;
}

/** The branch that a card's work is merged into. */
export function targetOf(swarm: Pick<Swarm, "id">, card: Pick<Card, "parentId" | "role">): string {
  return isOnSwarmsBranch(card) ? branchOf(swarm) : cardBranchOf(swarm, card.parentId ?? "");
}

export function worktreeOf(swarm: Swarm, cardId: string, repository: Git, home: Home) {
  return new Worktree(repository, home.scratch(cardId), cardBranchOf(swarm, cardId), home);
}
