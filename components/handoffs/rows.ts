import { hasEnded } from "../../lib/board/card";
import type { Flow } from "../../lib/contract/flow";
import type { CardView, PhaseView } from "../../lib/contract/views";

export type Row =
  | { id: string; phase: PhaseView; card?: undefined }
  /** `depth` is how many generations of parents it has. */
  | { id: string; card: CardView; depth: number };

/** Each phase's heading, then its cards in the order of the flow, each with its children below it. */
export function rowsOf(phases: PhaseView[], flow: Flow, keeps: (card: CardView) => boolean): Row[] {
  const withKin = (cards: CardView[], depth: number): Row[] =>
    flow.inOrder(cards).flatMap((card) => {
      const children = flow.childrenOf(card);
      const below = children.length > 0 ? withKin(children, depth + 1) : [];
      // A child would seem to belong to the card above it, if its parent were left out.
      return keeps(card) || below.length > 0 ? [{ id: card.id, card, depth }, ...below] : [];
    });
  return phases.flatMap((phase) => {
    const rows = withKin(flow.ofPhase(phase), 0);
    return rows.length > 0 ? [{ id: phase.id, phase }, ...rows] : [];
  });
}

/** Whether it has ended with no handoff to pass on. */
export function gaveNothing({ status }: CardView): boolean {
  return hasEnded(status) && status !== "done";
}

/** "9 handed off (4 verified, 1 flagged) · 1 gave nothing · 16 to come". */
export function tallyOf(cards: CardView[]): string {
  const done = cards.filter(({ status }) => status === "done");
  const share = (some: CardView[], words: string) =>
    some.length > 0 ? `${some.length.toLocaleString("en")} ${words}` : [];
  const trusted = (["verified", "flagged", "unverified"] as const).flatMap((word) =>
    share(
      done.filter(({ trust }) => trust === word),
      word,
    ),
  );
  const left = cards.filter(({ status }) => !hasEnded(status));
  return [
    share(done, trusted.length > 0 ? `handed off (${trusted.join(", ")})` : "handed off"),
    share(cards.filter(gaveNothing), "gave nothing"),
    share(left, "to come"),
  ]
    .flat()
    .join(" · ");
}
