import { Elapsed, formatDuration } from "@/components/ui/time";
import type { CardView } from "@/lib/contract/views";

export function isTimed({ status, startedAt, endedAt }: CardView): boolean {
  return startedAt !== null && (status === "running" || endedAt !== null);
}

/** The time of all a card's runs, without the waits between them. It counts while the card runs. */
export function CardTime({ card: { status, startedAt, workedSeconds } }: { card: CardView }) {
  const worked = workedSeconds * 1000;
  if (status !== "running" || startedAt === null) return formatDuration(worked);
  return <Elapsed from={startedAt - worked} to={null} />;
}
