import { Hourglass, SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import { setParam } from "@/components/navigation/params";
import { EmptyState } from "@/components/ui/empty-state";
import { hasEnded } from "@/lib/board/card";
import { count } from "@/lib/board/words";
import { Flow } from "@/lib/contract/flow";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";
import { type Cursor, Entries } from "./entries";
import type { Jump } from "./party-list";
import { rowsOf, tallyOf } from "./rows";
import { Toolbar } from "./toolbar";
import { useSearch } from "./use-search";

/** What flowed from card to card, in order. */
export function Handoffs({ swarm: { id, phases, cards }, phase }: { swarm: SwarmResult; phase?: PhaseView }) {
  const [search, setSearch] = useState("");
  const [coming, setComing] = useState(true);
  const [cursor, setCursor] = useState<Cursor>();
  const { matches, searching, error } = useSearch(id, search);
  const flow = useMemo(() => new Flow({ phases, cards }), [phases, cards]);
  const { rows, kept } = useMemo(() => {
    const keeps = (card: CardView) => (coming || hasEnded(card.status)) && matches(card);
    const rows = rowsOf(phase ? [phase] : phases, flow, keeps);
    return { rows, kept: rows.flatMap(({ card }) => (card && keeps(card) ? card : [])) };
  }, [phase, phases, flow, coming, matches]);

  // Whatever hides the card gives way.
  const jump: Jump = (card, toPhase) => {
    if (phase && phase.name !== card.phase) setParam("phase", null);
    if (toPhase || !matches(card)) setSearch("");
    if (!hasEnded(card.status)) setComing(true);
    setCursor({ id: (toPhase && phases.find(({ name }) => name === card.phase)?.id) || card.id });
  };

  const isSought = search.trim() !== "";
  return (
    <>
      <Toolbar
        search={search}
        onSearch={setSearch}
        coming={cards.some(({ status }) => !hasEnded(status)) ? coming : undefined}
        onComing={setComing}
        note={isSought ? (searching ? "Searching…" : `${count(kept.length, "card")} found`) : tallyOf(kept)}
      />
      {error && <p className="px-4 text-red text-sm">Only titles and opening words were searched. {error.message}</p>}
      <div className="relative flex min-h-0 flex-1 border-t">
        {rows.length > 0 && <Entries {...{ rows, search, flow, jump, cursor }} onCursor={setCursor} />}
        {rows.length === 0 && isSought && !searching && (
          <EmptyState
            icon={SearchX}
            title="No handoff mentions that"
            text="Titles, profiles, summaries, data, errors and the names of artifacts were searched."
          />
        )}
        {rows.length === 0 && !isSought && (
          <EmptyState icon={Hourglass} title="No handoffs yet" text="A card’s handoff appears here when it is done." />
        )}
      </div>
    </>
  );
}
