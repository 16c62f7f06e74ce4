import { Ban, Bot, ListPlus, RotateCcw, X } from "lucide-react";
import { use, useState } from "react";
import { cardActions } from "@/components/actions/card-actions";
import { useMay } from "@/components/data/me";
import { useVerbs, type Verb } from "@/components/data/verbs";
import { FamiliesContext } from "@/components/delegation/family";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Button, IconButton, SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { count } from "@/lib/board/words";
import type { CardView } from "@/lib/contract/views";
import type { Selection } from "./selection";

/** What can be done to the selected cards. Each action takes those that allow it, and says how many they are. */
export function SelectionBar({ selection: { cards, picking, partial, takeAll, clear } }: { selection: Selection }) {
  const may = useMay();
  const { mutate, isPending } = useVerbs();
  const [confirming, setConfirming] = useState(false);
  const families = use(FamiliesContext);
  if (cards.length === 0 && !picking) return null;

  const offers = cards.map((card) => cardActions(card, families.get(card.parentId ?? "")));
  const verbsTo = (name: "queue" | "retry" | "cancel") =>
    offers.flatMap(({ [name]: action }) => (action && !action.dialog && may(action.verb.name) ? action.verb : []));
  const [queueing, retrying, cancelling] = [verbsTo("queue"), verbsTo("retry"), verbsTo("cancel")];
  const staffable = cards.filter(
    ({ status, run, bestOf }) => isAtRest(status) && run === null && !Array.isArray(bestOf),
  );
  function send(verbs: Verb[]) {
    setConfirming(false);
    mutate(verbs, { onSuccess: clear });
  }

  return (
    <section
      aria-label="Selection"
      className="absolute inset-x-3 bottom-5 z-10 mx-auto flex w-fit max-md:fixed animate-appear items-center gap-1.5 rounded-xl border bg-raised p-1.5 pl-3 shadow-float"
    >
      <div className="flex flex-wrap items-center gap-1.5">
        <span className="mr-1.5 font-medium text-sm">
          {cards.length > 0 ? `${count(cards.length, "card")} selected` : "Choose cards"}
        </span>
        {partial && (
          <Button variant="quiet" shortcut="A" onClick={takeAll}>
            Select all
          </Button>
        )}
        {queueing.length > 0 && (
          <Button icon={ListPlus} disabled={isPending} onClick={() => send(queueing)}>
            Queue {queueing.length.toLocaleString("en")}
          </Button>
        )}
        {retrying.length > 0 && (
          <Button icon={RotateCcw} disabled={isPending} onClick={() => send(retrying)}>
            Retry {retrying.length.toLocaleString("en")}
          </Button>
        )}
        {staffable.length > 0 && may("editCard") && (
          <Staffing
            cards={staffable}
            disabled={isPending}
            onChoose={(profile) => mutate(staffable.map(({ id }) => ({ name: "editCard", input: { id, profile } })))}
          />
        )}
        {cancelling.length > 0 && (
          <Button icon={Ban} disabled={isPending} onClick={() => setConfirming(true)}>
            Cancel {cancelling.length.toLocaleString("en")}
          </Button>
        )}
      </div>
      <IconButton label="Clear the selection" icon={X} onClick={clear} />
      {confirming && (
        <Dialog
          title={`Cancel ${count(cancelling.length, "card")}?`}
          onClose={() => setConfirming(false)}
          onSubmit={() => send(cancelling)}
          actions={<SubmitButton label={`Cancel ${count(cancelling.length, "card")}`} variant="danger" icon={Ban} />}
        >
          <p className="text-soft">Any that are running are stopped. You can retry them later.</p>
        </Dialog>
      )}
    </section>
  );
}

function isAtRest(status: CardView["status"]): boolean {
  return status !== "running" && status !== "review" && status !== "done";
}

interface StaffingProps {
  cards: CardView[];
  disabled: boolean;
  onChoose: (profile: string) => void;
}

function Staffing({ cards, disabled, onChoose }: StaffingProps) {
  const names = useProfilesHere(cards[0]?.swarmId).data?.flatMap(({ name }) => name ?? []) ?? [];
  if (names.length === 0) return null;
  return (
    <Menu
      trigger={
        <Button icon={Bot} disabled={disabled}>
          Give {cards.length.toLocaleString("en")} to…
        </Button>
      }
    >
      {names.map((name) => (
        <MenuItem key={name} icon={Bot} label={name} onSelect={() => onChoose(name)} />
      ))}
    </Menu>
  );
}
