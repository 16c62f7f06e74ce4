import { Bot, Terminal } from "lucide-react";
import { useIsAgent } from "@/components/data/profiles";
import { Chip } from "@/components/ui/chip";
import type { CardView } from "@/lib/contract/views";

export function ProfileChip({ card }: { card: CardView }) {
  const isAgent = useIsAgent();
  return <Chip icon={isAgent(card) ? Bot : Terminal}>{workerOf(card)}</Chip>;
}

export function workerOf(card: CardView): string {
  return card.run === null ? (card.profile ?? "no profile") : "command";
}
