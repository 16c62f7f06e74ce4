import { Check, Eye, FileDiff, Undo2 } from "lucide-react";
import { ReviewDialog } from "@/components/review/review-dialog";
import type { InputOf } from "@/lib/contract";
import type { Action } from "./action";

/** `path` is the file to begin at. */
export function inspection(id: string, path?: string): Action {
  return {
    label: "Read the diff",
    icon: FileDiff,
    verb: { name: "getCardDiff" },
    dialog: (close) => <ReviewDialog id={id} start={path} onClose={close} />,
  };
}

export function followingUp(id: string): Action {
  return { ...reviewActions(id).sendBack, label: "Ask for changes…" };
}

type Seen = Pick<InputOf<"approveCard">, "commit" | "flags">;

export function reviewActions(id: string, seen?: Seen): Record<"review" | "approve" | "sendBack", Action> {
  const dialog = (close: () => void) => <ReviewDialog id={id} onClose={close} />;
  return {
    review: { label: "Review…", icon: Eye, verb: { name: "approveCard" }, dialog },
    approve: { label: "Approve", icon: Check, verb: { name: "approveCard", input: { id, ...seen } } },
    sendBack: { label: "Request changes…", icon: Undo2, verb: { name: "requestChanges" }, dialog },
  };
}
