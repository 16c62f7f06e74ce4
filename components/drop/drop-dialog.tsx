import { CircleMinus, History, LoaderCircle } from "lucide-react";
import { useRef } from "react";
import { toast } from "sonner";
import { Allowed } from "@/components/actions/allowed";
import { undoDrop, useDropCard, useDropPreview, useRevertCard } from "@/components/data/drops";
import { useOpenSwarm } from "@/components/navigation/use-leave";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { offerUndo } from "@/components/ui/undo";
import { messageOf } from "@/lib/board/refusal";
import { count, shorten } from "@/lib/board/words";
import { Casualties } from "./casualties";

interface DropDialogProps {
  id: string;
  /** No toast offers to undo it. */
  quiet: boolean;
  onClose: () => void;
}

/** Shows all that goes with a card, and then drops it or, if it has been merged, starts the card that reverts it. */
export function DropDialog({ id, quiet, onClose }: DropDialogProps) {
  const { data: preview, error: unreadable } = useDropPreview(id);
  const [drop, revert] = [useDropCard(id), useRevertCard()];
  const openSwarm = useOpenSwarm(onClose);
  const body = useRef<HTMLDivElement>(null);
  const { cards = [], mergedInto } = preview ?? {};
  const name = cards[0] ? `“${shorten(cards[0].title, 60)}”` : "the card";
  const isPending = drop.isPending || revert.isPending;
  const isReady = cards.length > 0 && !isPending && !unreadable;
  const error = drop.error ?? revert.error ?? unreadable;
  const verb = mergedInto ? "Revert" : "Drop";

  function submit() {
    if (!isReady) return;
    if (mergedInto) return revert.mutate({ id }, { onSuccess: openSwarm });
    const others = cards.length > 1 ? ` and ${count(cards.length - 1, "other card")}` : "";
    // The person may close the dialog while the branch is rebuilt, and must still learn how it went.
    drop.mutateAsync(cards.map((card) => card.id)).then(
      () => {
        if (!quiet) offerUndo(`Dropped ${name}${others}.`, () => undoDrop(id));
        if (body.current) onClose();
      },
      (refusal) => body.current || toast.error(messageOf(refusal)),
    );
  }

  return (
    <Dialog
      title={`${verb} ${name}?`}
      onClose={onClose}
      onSubmit={submit}
      actions={
        <Allowed to={mergedInto ? "revertCard" : "dropCard"}>
          <SubmitButton
            label={`${verb} ${cards.length > 1 ? count(cards.length, "card") : "the card"}`}
            variant="danger"
            icon={mergedInto ? History : CircleMinus}
            disabled={!isReady}
          />
        </Allowed>
      }
    >
      <div ref={body} className="space-y-3.5">
        {preview && (
          <>
            <p className="wrap-anywhere text-soft">
              {mergedInto
                ? `Its work is in ${mergedInto} already. A new swarm of one card takes it out, and ${mergedInto} changes only when you merge that.`
                : "The swarm’s branch is rebuilt without it, and checked again. Nothing is destroyed, and you can undo this."}
            </p>
            <Casualties cards={cards} />
          </>
        )}
        {(isPending || (!preview && !error)) && (
          <p role="status" className="flex items-center gap-1.5 text-soft">
            <LoaderCircle className="text-accent motion-safe:animate-spin" />
            {!preview ? "Working out what goes with it…" : mergedInto ? "Starting…" : "Rebuilding the branch…"}
          </p>
        )}
        {error && (
          <p role="alert" className="wrap-anywhere text-red">
            {error.message}
          </p>
        )}
      </div>
    </Dialog>
  );
}
