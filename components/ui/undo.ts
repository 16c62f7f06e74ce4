import type { MouseEvent } from "react";
import { toast } from "sonner";

const UNDO_MS = 10_000;

/** Says what was done, and for a while offers to take it back. */
export function offerUndo(done: string, undo: () => Promise<unknown>): void {
  function onClick({ currentTarget }: MouseEvent<HTMLElement>) {
    // A toast hands the focus back when it loses it. Left until later, that would close the next menu that opens.
    currentTarget.blur();
    undo().catch((error) => toast.error(error.message));
  }
  toast(done, { duration: UNDO_MS, action: { label: "Undo", onClick } });
}
