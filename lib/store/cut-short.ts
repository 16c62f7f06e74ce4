import type { Card } from "../board/card";
import { hasBegun, isCommandAtWork, type Restart } from "../board/cut-short";
import { isOnSwarmsBranch } from "../board/fan-out";
import type { Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import type { Store } from "./store";

/** The run whose half-done files this one would find, if both are a command's. One that ended in its setup changes nothing. */
export function cutShortBefore(run: Pick<Run, "id" | "cardId" | "profile" | "purpose">, store: Store): Run | undefined {
  if (run.profile.command === null || run.purpose !== "work") return undefined;
  const last = store.runs.ofCard(run.cardId).findLast((each) => each.id !== run.id && hasBegun(each));
  return last?.outcome === "interrupted" && isCommandAtWork(last) ? last : undefined;
}

/** A scratch folder is shared by a card and all its descendants, whose work must not go with its own. */
export function restartOf(card: Card, swarm: Swarm, store: Store): Restart {
  if (swarm.repository) return "worktree";
  const isScratch = swarm.workspace === "scratch" || swarm.dir === null;
  return isScratch && isOnSwarmsBranch(card) && store.cards.countChildren(card.id) === 0 ? "scratch" : "shared";
}
