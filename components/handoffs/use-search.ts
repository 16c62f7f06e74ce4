import { useEffect, useMemo, useState } from "react";
import { useHandoffSearch } from "@/components/data/handoffs";
import type { CardView } from "@/lib/contract/views";

/** The server reads every handoff for a search, so it is not asked at each key. */
const PAUSE_MS = 200;

/** What the page knows of a card is matched at once, and the server then adds the matches that lie deeper. */
export function useSearch(swarmId: string, typed: string) {
  const search = typed.trim().toLowerCase();
  const [asked, ask] = useState(search);
  useEffect(() => {
    const timer = setTimeout(() => ask(search), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);

  const { data, error, isPending, isPlaceholderData } = useHandoffSearch(swarmId, asked);
  const matches = useMemo(() => {
    const found = new Set(data?.cardIds);
    return (card: CardView) =>
      !search || found.has(card.id) || textsOf(card).some((text) => text?.toLowerCase().includes(search));
  }, [search, data]);
  return { matches, error, searching: search !== "" && (asked !== search || isPending || isPlaceholderData) };
}

function textsOf({ key, title, profile, status, handoff }: CardView) {
  const shown = status === "done" ? handoff : null;
  return [key, title, profile, shown?.summary, ...(shown?.artifacts ?? []).map((path) => path.split(/[\\/]/).at(-1))];
}
