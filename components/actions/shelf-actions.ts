import { Archive, ArchiveRestore } from "lucide-react";
import { isShelvable } from "@/lib/board/swarm";
import type { CardView, SwarmResult } from "@/lib/contract/views";
import type { Action } from "./action";

export function shelving(id: string): Action {
  return { label: "Shelve", icon: Archive, verb: { name: "shelveSwarm", input: { id } } };
}

export function unshelving(id: string): Action {
  return { label: "Bring back", icon: ArchiveRestore, verb: { name: "unshelveSwarm", input: { id } } };
}

/** A loose card's swarm is hidden, so its way to the shelf and back is on the card. */
export function looseShelfAction(
  { parentId }: Pick<CardView, "parentId">,
  swarm: SwarmResult | undefined,
): Action | undefined {
  if (!swarm?.loose || parentId !== null) return undefined;
  if (swarm.shelvedAt !== null) return unshelving(swarm.id);
  return isShelvable(swarm) ? shelving(swarm.id) : undefined;
}
