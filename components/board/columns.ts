import { awaitsAcceptance } from "@/components/status/flags";
import type { CardStatus } from "@/lib/board/transitions";
import type { CardView, SwarmResult } from "@/lib/contract/views";

/** What a board shows. Loose cards have no phases and no queue. */
export type Work = Pick<SwarmResult, "cards" | "phases" | "queue"> &
  Partial<Pick<SwarmResult, "id" | "status" | "git" | "dir" | "workspace">>;

export const COLUMNS = ["draft", "queued", "running", "needs_you", "done"] as const;
export type Column = (typeof COLUMNS)[number];
export type Columns = Record<Column, CardView[]>;

const COLUMN_OF: Record<CardStatus, Column> = {
  draft: "draft",
  queued: "queued",
  running: "running",
  blocked: "needs_you",
  review: "needs_you",
  failed: "needs_you",
  done: "done",
  cancelled: "done",
};

export function columnOf(card: CardView): Column {
  const { status, parentId } = card;
  if (awaitsAcceptance(card)) return "needs_you";
  // A child's failure is a result that goes to its parent, and asks nothing of a person.
  return status === "failed" && parentId !== null ? "done" : COLUMN_OF[status];
}

/** Queued cards stand in the order they would start, and the latest to end comes first. */
export function intoColumns(cards: CardView[], queue: string[]): Columns {
  const columns: Columns = { draft: [], queued: [], running: [], needs_you: [], done: [] };
  for (const card of cards) columns[columnOf(card)].push(card);

  const places = placesIn(queue);
  const placeOf = (card: CardView) => places.get(card.id) ?? queue.length;
  const endOf = (card: CardView) => card.endedAt ?? Number.MAX_SAFE_INTEGER;
  columns.queued.sort((a, b) => placeOf(a) - placeOf(b));
  columns.running.sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));
  columns.done.sort((a, b) => endOf(b) - endOf(a));
  return columns;
}

const placesByQueue = new WeakMap<string[], Map<string, number>>();

function placesIn(queue: string[]): Map<string, number> {
  const places = placesByQueue.get(queue) ?? new Map(queue.map((id, place) => [id, place]));
  placesByQueue.set(queue, places);
  return places;
}
