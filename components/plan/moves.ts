import type { CardView, PhaseView } from "@/lib/contract/views";

export interface Move {
  id: string;
  phase: string;
  before?: string;
}

export function isMovable({ attempts, status, parentId }: CardView): boolean {
  return attempts === 0 && status !== "done" && parentId === null;
}

/** A card that waits for a permission still has its run, and one on its way through checks has done its work. */
export function isEditable({ status, step, role, endedAt, waitingOn }: CardView): boolean {
  if (role === "runner_up") return false;
  if (["running", "review", "done"].includes(status) || waitingOn?.kind === "permission") return false;
  return step === "work" || endedAt !== null;
}

/** A card takes the place of the one that it is dropped on. Dropped on a column, it goes last. */
export function moveFor(id: string, targetId: string, cards: CardView[], phases: PhaseView[]): Move | undefined {
  const target = cards.find((card) => card.id === targetId);
  const phase = target?.phase ?? phases.find((each) => each.id === targetId)?.name;
  if (phase === undefined || id === targetId) return undefined;
  const column = cards.filter((card) => card.phase === phase).map((card) => card.id);
  const goesDown = column.includes(id) && column.indexOf(id) < column.indexOf(targetId);
  return { id, phase, before: target && (goesDown ? column[column.indexOf(targetId) + 1] : targetId) };
}

export function withMove(cards: CardView[], move: Move): CardView[] {
  const moved = cards.find(({ id }) => id === move.id);
  if (!moved) return cards;
  const rest = cards.filter((card) => card !== moved);
  const place = rest.findIndex(({ id }) => id === move.before);
  return rest.toSpliced(place < 0 ? rest.length : place, 0, { ...moved, phase: move.phase });
}
