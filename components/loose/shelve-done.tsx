import { Archive } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { useVerbs } from "@/components/data/verbs";
import { awaitsAcceptance } from "@/components/status/flags";
import { Button } from "@/components/ui/button";
import type { CardView } from "@/lib/contract/views";

/** Clears the board of the loose cards that are done. One that is flagged still needs a person, and stays. */
export function ShelveDone({ cards }: { cards: CardView[] }) {
  const { mutate, isPending } = useVerbs();
  const done = cards.filter((card) => card.status === "done" && card.parentId === null && !awaitsAcceptance(card));
  if (done.length === 0) return null;
  const shelve = () => mutate(done.map(({ swarmId }) => ({ name: "shelveSwarm", input: { id: swarmId } })));
  return (
    <Allowed to="shelveSwarm">
      <Button
        icon={Archive}
        disabled={isPending}
        onClick={shelve}
        title="They can be read and brought back from Shelf."
      >
        Shelve {done.length.toLocaleString("en")} done
      </Button>
    </Allowed>
  );
}
