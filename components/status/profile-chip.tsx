import { useKindOf } from "@/components/data/profiles";
import { iconOfShape } from "@/components/fan-out/shape";
import { Chip } from "@/components/ui/chip";
import { fansOut } from "@/lib/board/fan-out";
import { shapeOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { WORKER_ICONS } from "./workers";

export const NO_PROFILE = "no profile";

export function ProfileChip({ card }: { card: CardView }) {
  const kindOf = useKindOf();
  if (fansOut(card)) return <Chip icon={iconOfShape(card)}>{shapeOf(card)}</Chip>;
  return <Chip icon={WORKER_ICONS[kindOf(card)]}>{workerOf(card)}</Chip>;
}

export function workerOf(card: CardView): string {
  if (Array.isArray(card.bestOf)) return "several profiles";
  return card.run === null ? (card.profile ?? NO_PROFILE) : "command";
}
