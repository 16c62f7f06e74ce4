import { useEffect, useEffectEvent, useState } from "react";
import { z } from "zod";
import { useOverview } from "@/components/data/overview";
import { useRemembered } from "@/components/data/remembered";

/** Coming back sooner is part of the same look, so that opening one swarm does not clear the others from the list. */
const SAME_LOOK_MS = 30 * 60_000;

/** `at` is when the overview was last opened, and `from` is how far back it then went. Both are the server's times. */
const looksSchema = z.array(z.object({ at: z.int().min(0), from: z.int().min(0) }));

/** Only opening the page counts as a look, because a tab that is left open all night has been read by nobody. */
export function useSinceLastLook() {
  const [[last], remember] = useRemembered("muster.last-look", looksSchema);
  const [from, setFrom] = useState(last && (Date.now() - last.at < SAME_LOOK_MS ? last.from : last.at));
  const { data: overview, error } = useOverview(from);

  const isLoaded = overview !== undefined;
  const noteLook = useEffectEvent(() => overview && remember([{ at: overview.at, from: overview.endedAfter }]));
  useEffect(() => {
    if (isLoaded) noteLook();
  }, [isLoaded]);

  function markSeen() {
    if (!overview) return;
    remember([{ at: overview.at, from: overview.at }]);
    setFrom(overview.at);
  }
  return { overview, error, markSeen };
}
