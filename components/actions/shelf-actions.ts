import { Archive, ArchiveRestore } from "lucide-react";
import type { Action } from "./action";

export function shelving(id: string): Action {
  return { label: "Shelve", icon: Archive, verb: { name: "shelveSwarm", input: { id } } };
}

export function unshelving(id: string): Action {
  return { label: "Bring back", icon: ArchiveRestore, verb: { name: "unshelveSwarm", input: { id } } };
}
