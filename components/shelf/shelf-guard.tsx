import type { ReactNode } from "react";
import { OpenShelf } from "@/components/data/me";
import { useSwarm } from "@/components/data/swarms";
import { useParam } from "@/components/navigation/params";

/** While the open swarm is shelved, nothing within offers to change it. */
export function ShelfGuard({ children }: { children: ReactNode }) {
  const { data: swarm } = useSwarm(useParam("id"));
  return <OpenShelf value={swarm && swarm.shelvedAt !== null ? swarm.board : null}>{children}</OpenShelf>;
}
