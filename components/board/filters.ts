import { workerOf } from "@/components/status/profile-chip";
import { hasLost } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";

export interface Filter {
  /** Its name in the address. */
  value: string;
  label: string;
  keeps(card: CardView): boolean;
}

const BY_COURSE: Filter[] = [
  { value: "flagged", label: "Flagged", keeps: ({ trust }) => trust === "flagged" },
  { value: "failed", label: "Failed", keeps: (card) => card.status === "failed" && !hasLost(card) },
  { value: "review", label: "In review", keeps: ({ status }) => status === "review" },
  {
    value: "unverified",
    label: "Done but unverified",
    keeps: ({ status, trust }) => status === "done" && trust === "unverified",
  },
  { value: "reworked", label: "Retried or sent back", keeps: ({ attempts, rounds }) => attempts > 1 || rounds > 0 },
  { value: "fallback", label: "On a fallback model", keeps: ({ fallback }) => fallback },
];

/** Those that any board has, and one for each kind of worker if there are several. */
export function filtersFor(cards: CardView[]): Filter[] {
  const workers = [...new Set(cards.map(workerOf))].sort();
  const byWorker = workers.map((name) => ({
    value: `by:${name}`,
    label: `Done by ${name}`,
    keeps: (card: CardView) => workerOf(card) === name,
  }));
  return workers.length > 1 ? [...BY_COURSE, ...byWorker] : BY_COURSE;
}
