import { Check } from "lucide-react";
import { onDemand } from "@/components/navigation/on-demand";
import type { Action } from "./action";

const MarkDoneDialog = onDemand(
  "Mark done",
  async () => (await import("@/components/review/mark-done-dialog")).MarkDoneDialog,
);

export function markingDone(id: string): Action {
  return {
    label: "Mark done",
    icon: Check,
    verb: { name: "markCardDone" },
    dialog: (close) => <MarkDoneDialog id={id} onClose={close} />,
  };
}
