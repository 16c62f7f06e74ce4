import { Download } from "lucide-react";
import { useState } from "react";
import { HandoffView } from "@/components/card/handoff-view";
import { api } from "@/components/data/api";
import { download } from "@/components/data/files";
import { useHandoff } from "@/components/data/handoffs";
import { Button } from "@/components/ui/button";
import type { CardView } from "@/lib/contract/views";

const FIRST_CHARACTERS = 4_000;
/** Any more would hold up the page, and would no longer be shown as Markdown. */
const MOST_CHARACTERS = 48_000;

/** A done card's handoff. The opening words that came with the swarm stand in until the list rests and more is read. */
export function Result({ card, resting }: { card: CardView; resting: boolean }) {
  const [characters, setCharacters] = useState(FIRST_CHARACTERS);
  const { data, error } = useHandoff(card, characters, resting);
  const handoff = data?.handoff ?? card.handoff;
  const readWhole = async () => new Blob([JSON.stringify((await api.getHandoff({ id: card.id })).handoff)]);
  return (
    <>
      {handoff && <HandoffView handoff={handoff} cardId={card.id} compact />}
      {error && <p className="text-red text-sm">Only its opening words are here. {error.message}</p>}
      {data?.cut && (
        <p className="flex flex-wrap items-center gap-1.5 text-faint text-sm">
          <span className="mr-auto">This is only its start.</span>
          {characters < MOST_CHARACTERS && <Button onClick={() => setCharacters(MOST_CHARACTERS)}>Load more</Button>}
          <Button icon={Download} onClick={() => download(`${card.key}.json`, readWhole())}>
            Download all
          </Button>
        </p>
      )}
    </>
  );
}
