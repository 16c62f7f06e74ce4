import { ArrowLeftRight, Trophy } from "lucide-react";
import type { Action } from "@/components/actions/action";
import { useCard } from "@/components/data/cards";
import { mayWin, titleOf } from "@/lib/contract/fan-out";
import type { CardDetail, CardView } from "@/lib/contract/views";

/** With the branch of the user's that has its work, after which no other can take its place. */
export function useWinner({ id, children }: CardDetail) {
  const winner = children.find(({ role }) => role === "winner");
  return { winner, mergedInto: useCard(winner?.id ?? id).data?.mergedInto };
}

/** What would make this candidate the winner, if anything can. */
export function useChoosing(card: CardView, parent: CardDetail): Action | undefined {
  const { winner, mergedInto } = useWinner(parent);
  if (!mayWin(card, parent) || mergedInto) return undefined;
  const verb = { name: "approveCard", input: { id: card.id } } as const;
  if (!winner) return { label: "Choose this", icon: Trophy, verb };
  const text = `It takes the place of ${titleOf(winner).toLowerCase()}, which you can swap back until the merge. Cards that used the earlier result are marked as out of date.`;
  const confirmation = { title: `Swap in ${titleOf(card).toLowerCase()}?`, text };
  return { label: "Swap in", icon: ArrowLeftRight, verb, confirmation };
}
