import { Check } from "lucide-react";
import { useState } from "react";
import { useWaitingCard } from "@/components/data/changes";
import { useVerb } from "@/components/data/verbs";
import { SubmitButton } from "@/components/ui/button";
import { Radios } from "@/components/ui/choices";
import { Dialog } from "@/components/ui/dialog";
import { shorten } from "@/lib/board/words";
import { Changes } from "./changes";

/** Neither choice is a safe default: one merges what no check has passed, and the other leaves work behind. */
export function MarkDoneDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { data: card, error } = useWaitingCard(id);
  const { mutate } = useVerb();
  const [takeWork, choose] = useState<boolean>();
  const isReady = card !== undefined && (!card.changed || takeWork !== undefined);

  function mark() {
    if (!isReady) return;
    mutate({ name: "markCardDone", input: { id, takeWork } });
    onClose();
  }

  return (
    <Dialog
      title={`Mark ${card ? `“${shorten(card.title, 80)}”` : "the card"} as done?`}
      keep={`mark done ${id}`}
      onClose={onClose}
      onSubmit={mark}
      actions={<SubmitButton label="Mark done" icon={Check} disabled={!isReady} />}
    >
      {!card && <p className="min-h-10 text-faint">{error?.message ?? "Reading…"}</p>}
      {card && (
        <p className="text-soft">
          {card.changed
            ? "It will not run again, and the cards that wait for it will go ahead."
            : "It will not run, and the cards that wait for it will go ahead without its result."}{" "}
          {card.branch && !card.changed && "It has handed in no change, so nothing in its worktree is merged. "}
          This cannot be undone.
        </p>
      )}
      {card?.changed && (
        <>
          <Changes card={card} rowsAtFirst={6} />
          <Radios
            legend="What about its changes?"
            name="work"
            options={[
              {
                value: true,
                label: "Take its work",
                description: "What is in its worktree is merged, unchecked. The card is then done.",
              },
              { value: false, label: "Leave its work out", description: `It stays on the branch ${card.branch}.` },
            ]}
            chosen={takeWork}
            onChoose={choose}
          />
        </>
      )}
    </Dialog>
  );
}
