import { CircleMinus, History, Undo2 } from "lucide-react";
import { onDemand } from "@/components/navigation/on-demand";
import type { CardDetail } from "@/lib/contract/views";
import type { Action } from "./action";

const DropDialog = onDemand("Drop", async () => (await import("@/components/drop/drop-dialog")).DropDialog);

/** A drop, or once the work is merged a revert. `quiet` leaves out the toast, for a place that shows Undo itself. */
export function removal({ id, mergedInto }: CardDetail, removable: boolean, quiet = false): Action | undefined {
  if (!removable) return undefined;
  const dialog = (close: () => void) => <DropDialog id={id} quiet={quiet} onClose={close} />;
  return mergedInto
    ? { label: "Revert…", icon: History, verb: { name: "revertCard" }, dialog }
    : { label: "Drop…", icon: CircleMinus, verb: { name: "dropCard" }, dialog };
}

export function undoingDrop(id: string): Action {
  return { label: "Undo the drop", icon: Undo2, verb: { name: "undoDrop", input: { id } } };
}
