import type { RunView } from "@/lib/contract/views";
import type { AnyStatus } from "./looks";

const ENDINGS: Record<NonNullable<RunView["outcome"]> | "live", { label: string; like: AnyStatus }> = {
  live: { label: "Running", like: "running" },
  handed_off: { label: "Handed off", like: "done" },
  changes_requested: { label: "Asked for changes", like: "review" },
  conflicted: { label: "Met a conflict", like: "blocked" },
  blocked: { label: "Waited for you", like: "blocked" },
  deferred: { label: "Put off", like: "paused" },
  failed: { label: "Failed", like: "failed" },
  interrupted: { label: "Interrupted", like: "paused" },
  cancelled: { label: "Cancelled", like: "cancelled" },
};

/** How a run ended, in a word or two, and the status whose icon it borrows. */
export function endingOf({ outcome }: Pick<RunView, "outcome">) {
  return ENDINGS[outcome ?? "live"];
}
