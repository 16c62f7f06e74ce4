import { toast } from "sonner";

const UNDO_MS = 10_000;

/** Says what was done, and for a while offers to take it back. */
export function offerUndo(done: string, undo: () => Promise<unknown>): void {
  const onClick = () => undo().catch((error) => toast.error(error.message));
  toast(done, { duration: UNDO_MS, action: { label: "Undo", onClick } });
}
