import { Check } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { useVerb } from "@/components/data/verbs";
import { kindsOf } from "@/components/status/flags";
import { Button } from "@/components/ui/button";
import type { CardView } from "@/lib/contract/views";

export function AcceptButton({ card, onAccepted }: { card: CardView; onAccepted?: () => void }) {
  const { mutate, isPending } = useVerb(onAccepted);
  return (
    <Allowed to="approveCard">
      <Button
        variant="primary"
        icon={Check}
        disabled={isPending}
        onClick={() => mutate({ name: "approveCard", input: { id: card.id, flags: kindsOf(card) } })}
      >
        Accept
      </Button>
    </Allowed>
  );
}
