import { workerOf } from "@/components/status/profile-chip";
import type { CardView } from "@/lib/contract/views";
import { type Columns, intoColumns, type Work } from "./columns";

export interface Lane {
  /** Null for the single lane of a board without lanes. */
  name: string | null;
  size: number;
  columns: Columns;
}

export function intoLanes({ cards, phases, queue }: Work, by: string | null): Lane[] {
  const laneOf = (name: string | null, own: CardView[]) => ({
    name,
    size: own.length,
    columns: intoColumns(own, queue),
  });
  if (by !== "phase" && by !== "profile") return [laneOf(null, cards)];

  const groups = new Map<string, CardView[]>(by === "phase" ? phases.map((phase) => [phase.name, []]) : []);
  for (const card of cards) {
    const name = by === "phase" ? card.phase : workerOf(card);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(card);
  }
  return [...groups].map(([name, own]) => laneOf(name, own)).filter((lane) => lane.size > 0);
}
