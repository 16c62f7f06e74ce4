import type { Share } from "@/components/ui/progress";
import type { CardStatus } from "@/lib/board/transitions";
import type { CardView } from "@/lib/contract/views";
import { type AnyStatus, LOOKS, shownStatus } from "./looks";

const BAR_ORDER: AnyStatus[] = [
  "done",
  "failed",
  "review",
  "blocked",
  "running",
  "cancelled",
  "dropped",
  "queued",
  "draft",
];

/** Cards by status, as a bar draws them, and the same in words. */
export function sharesOf(cards: CardView[]): { shares: Share[]; label: string } {
  const counts = new Map<AnyStatus, number>();
  for (const status of cards.map(shownStatus)) counts.set(status, (counts.get(status) ?? 0) + 1);
  const shares = BAR_ORDER.flatMap((status) => {
    const amount = counts.get(status);
    return amount ? [{ name: LOOKS[status].label.toLowerCase(), amount, tone: LOOKS[status].tone }] : [];
  });
  return {
    shares,
    label: shares.map(({ amount, name }) => `${amount.toLocaleString("en")} ${name}`).join(", ") || "No cards",
  };
}

export function countOf(status: CardStatus, cards: CardView[]): number {
  return cards.reduce((sum, card) => sum + Number(card.status === status), 0);
}
