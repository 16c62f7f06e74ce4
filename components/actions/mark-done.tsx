import { Check } from "lucide-react";
import { MarkDoneDialog } from "@/components/review/mark-done-dialog";
import type { Action } from "./action";

export function markingDone(id: string): Action {
  return {
    label: "Mark done",
    icon: Check,
    verb: { name: "markCardDone" },
    dialog: (close) => <MarkDoneDialog id={id} onClose={close} />,
  };
}
