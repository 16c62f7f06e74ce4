import { useMemo } from "react";
import { z } from "zod";
import { useRemembered } from "@/components/data/remembered";
import type { Stop } from "./stops";

const versionsSchema = z.array(z.string());

export type Seen = ReturnType<typeof useSeen>;

/** Which of a swarm's cards this browser's reviewer has seen. A card that is followed up loses its mark. */
export function useSeen(swarmId: string) {
  const [versions, remember] = useRemembered(`seen ${swarmId}`, versionsSchema);
  const marked = useMemo(() => new Set(versions), [versions]);
  return {
    has: ({ version }: Stop) => marked.has(version),
    mark({ card, version }: Stop, isSeen: boolean) {
      const others = versions.filter((other) => !other.startsWith(`${card.id} `));
      remember(isSeen ? [...others, version] : others);
    },
  };
}
