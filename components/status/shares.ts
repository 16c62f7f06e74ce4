import type { Share } from "@/components/ui/progress";
import { sum } from "@/lib/board/lists";
import type { CardStatus } from "@/lib/board/transitions";
import type { CardView } from "@/lib/contract/views";
import { type AnyStatus, LOOKS, shownStatus } from "./looks";

type Counts = Partial<Record<AnyStatus, number>>;

const BAR_ORDER: AnyStatus[] = [
  "winner",
  "done",
  "finalist",
  "failed",
  "review",
  "blocked",
  "running",
  "runner_up",
  "out",
  "cancelled",
  "dropped",
  "queued",
  "draft",
];

/** Cards by status, as a bar draws them, and the same in words. */
export function sharesOf(cards: CardView[]): { shares: Share[]; label: string } {
  const counts: Counts = {};
  for (const status of cards.map(shownStatus)) counts[status] = (counts[status] ?? 0) + 1;
  return sharesOfCounts(counts);
}

export function sharesOfCounts(counts: Counts): { shares: Share[]; label: string } {
  const shares = BAR_ORDER.flatMap((status) => {
    const amount = counts[status];
    const name = status === "runner_up" && amount !== 1 ? "runners-up" : LOOKS[status].label.toLowerCase();
    return amount ? [{ name, amount, tone: LOOKS[status].tone }] : [];
  });
  return {
    shares,
    label: shares.map(({ amount, name }) => `${amount.toLocaleString("en")} ${name}`).join(", ") || "No cards",
  };
}

export function countOf(status: CardStatus, cards: CardView[]): number {
  return sum(cards, (card) => Number(card.status === status));
}
