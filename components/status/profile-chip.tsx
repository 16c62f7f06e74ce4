import { useKindOf } from "@/components/data/profiles";
import { Chip } from "@/components/ui/chip";
import type { CardView } from "@/lib/contract/views";
import { WORKER_ICONS } from "./workers";

export function ProfileChip({ card }: { card: CardView }) {
  const kindOf = useKindOf();
  return <Chip icon={WORKER_ICONS[kindOf(card)]}>{workerOf(card)}</Chip>;
}

export function workerOf(card: CardView): string {
  return card.run === null ? (card.profile ?? "no profile") : "command";
}
