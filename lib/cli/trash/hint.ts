import type { TrashKind } from "../../board/trash";

/** A card, a phase or an attachment goes by its id, since its name may be another's too. */
export function howToUndo(...entry: [id: string] | [kind: TrashKind, name: string]): string {
  return `To undo that: muster undo ${entry.join(":")}`;
}
