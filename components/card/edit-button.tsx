import { Pencil } from "lucide-react";
import { useState } from "react";
import { Allowed } from "@/components/actions/allowed";
import { CardDialog } from "@/components/plan/card-dialog";
import { isEditable } from "@/components/plan/moves";
import { Button } from "@/components/ui/button";
import type { CardDetail } from "@/lib/contract/views";

/** The form outlives the button, so that a card that starts meanwhile takes no typed text with it. */
export function EditButton({ card }: { card: CardDetail }) {
  const [editing, setEditing] = useState(false);
  return (
    <Allowed to="editCard">
      {isEditable(card) && (
        <Button variant="quiet" icon={Pencil} onClick={() => setEditing(true)}>
          Edit
        </Button>
      )}
      {editing && <CardDialog id={card.id} onClose={() => setEditing(false)} />}
    </Allowed>
  );
}
