import { restoreFromTrash } from "@/components/data/trash";
import type { Verb } from "@/components/data/verbs";
import { offerUndo } from "@/components/ui/undo";
import { TRASH_DAYS } from "@/lib/board/trash";

export const STAYS_IN_TRASH = `It can be brought back for ${TRASH_DAYS} days, from Trash in Settings.`;

/** Says what was done, and offers to bring back the entries of the trash that came of it, in turn. */
export function offerRestore(done: string, ...entries: string[]): void {
  offerUndo(done, async () => {
    for (const entry of entries) await restoreFromTrash(entry);
  });
}

/** Does nothing for a verb that puts nothing in the trash. */
export function offerRestoreAfter({ name, input }: Verb): void {
  if (name === "removeAttachment") offerRestore("Removed the attachment.", input.attachment);
  if (name === "deletePlan") offerRestore(`Deleted the plan “${input.name}”.`, `plan:${input.name}`);
  if (name === "deleteSchedule") offerRestore(`Deleted the schedule “${input.name}”.`, `schedule:${input.name}`);
  if (name === "deleteTemplate") offerRestore(`Deleted the template “${input.name}”.`, `template:${input.name}`);
}
