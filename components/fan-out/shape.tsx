import clsx from "clsx";
import { Network, Split, Trophy } from "lucide-react";
import { capitalize } from "@/lib/board/words";
import { shapeOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";

export const KIN_ICONS = { delegated: Network, items: Split, candidates: Trophy };

export function iconOfShape({ bestOf }: Pick<CardView, "bestOf">) {
  return bestOf ? KIN_ICONS.candidates : KIN_ICONS.items;
}

/** "For each of find.files", or "Best of 3". */
export function Shape({ card, className }: { card: CardView; className?: string }) {
  const [Icon, text] = [iconOfShape(card), capitalize(shapeOf(card))];
  return (
    <span title={text} className={clsx("flex min-w-0 items-center gap-1.5 text-sm text-soft", className)}>
      <Icon className="size-3 shrink-0 text-faint" />
      <span className="truncate">{text}</span>
    </span>
  );
}
