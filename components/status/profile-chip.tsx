import { Bot, Terminal } from "lucide-react";
import { Chip } from "@/components/ui/chip";
import type { CardView } from "@/lib/contract/views";

export function ProfileChip({ card }: { card: CardView }) {
  return <Chip icon={card.run === null ? Bot : Terminal}>{workerOf(card)}</Chip>;
}

export function workerOf(card: CardView): string {
  return card.run === null ? (card.profile ?? "no profile") : "command";
}
