import { useMemo, useState } from "react";
import type { Families } from "@/components/delegation/family";
import { useParam } from "@/components/navigation/params";
import { workerOf } from "@/components/status/profile-chip";
import { groupBy } from "@/lib/board/lists";
import type { CardView } from "@/lib/contract/views";
import { COLUMNS, type Column, type Columns, intoColumns, type Work } from "./columns";
import { type IsFolded, intoRows, type Row } from "./rows";

export interface Lane {
  /** Null for the single lane of a board without lanes. */
  name: string | null;
  size: number;
  columns: Columns;
  folded: boolean;
  /** The columns as they are drawn. */
  rows: Record<Column, Row[]>;
}

export function intoLanes(work: Work, by: string | null, families: Families, isFolded: IsFolded): Lane[] {
  const { cards, phases, queue } = work;
  function laneOf(name: string | null, own: CardView[]): Lane {
    const columns = intoColumns(own, queue);
    const rows = COLUMNS.map((column) => [column, intoRows(columns[column], column, families, isFolded)]);
    return { name, size: own.length, folded: false, columns, rows: Object.fromEntries(rows) };
  }
  if (by !== "phase" && by !== "profile") return [laneOf(null, cards)];

  const groups = new Map<string, CardView[]>(by === "phase" ? phases.map((phase) => [phase.name, []]) : []);
  for (const [name, own] of groupBy(cards, by === "phase" ? (card) => card.phase : workerOf)) groups.set(name, own);
  return [...groups].map(([name, own]) => laneOf(name, own)).filter((lane) => lane.size > 0);
}

const NO_ROWS: Lane["rows"] = { draft: [], queued: [], running: [], needs_you: [], done: [] };

/** A lane that has ended starts folded while another has not. Neither a match nor the open card is hidden. */
export function useFoldedLanes(all: Lane[], searching: boolean) {
  const [chosen, choose] = useState(new Map<string | null, boolean>());
  const openId = useParam("card");
  const lanes = useMemo(() => {
    const hasEnded = ({ columns, size }: Lane) => columns.done.length === size;
    const stepsAside = (lane: Lane) =>
      hasEnded(lane) && !all.every(hasEnded) && !lane.columns.done.some(({ id }) => id === openId);
    return all.map((lane) =>
      !searching && (chosen.get(lane.name) ?? stepsAside(lane)) ? { ...lane, folded: true, rows: NO_ROWS } : lane,
    );
  }, [all, searching, chosen, openId]);
  return { lanes, toggleLane: ({ name, folded }: Lane) => choose(new Map(chosen).set(name, !folded)) };
}
