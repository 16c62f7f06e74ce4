import { rm } from "node:fs/promises";
import { type Actor, DISPATCHER } from "../../board/event";
import { TRASH_MS, type TrashEntry } from "../../board/trash";
import type { Services } from "../../operations/call";
import type { Transaction } from "../../store/transaction";
import { discardAttachment } from "../../workspaces/attachments";

/** A commit that erases more would hold up the dispatcher. */
const MOST_AT_ONCE = 200;

/** Erases what has had its time in the trash, and returns when more will have. */
export async function eraseExpired(services: Services): Promise<number | undefined> {
  const { store, clock } = services;
  const oldest = store.trash.oldestAt();
  if (oldest === undefined) return undefined;
  if (clock.now() < oldest + TRASH_MS) return oldest + TRASH_MS;
  await erase(services, DISPATCHER, () => store.trash.until(clock.now() - TRASH_MS, MOST_AT_ONCE));
  return clock.now();
}

/** The entries are chosen within the commit and their files go after it, so nothing comes back without its files. */
export async function erase<Entries extends readonly TrashEntry[]>(
  { dispatcher, home }: Services,
  actor: Actor,
  choose: () => Entries,
): Promise<Entries> {
  const { entries, files } = await dispatcher.change(actor, (tx) => {
    const entries = choose();
    return { entries, files: entries.flatMap(({ id }) => forget(tx, id)) };
  });
  for (const id of files) await discardAttachment(id, home);
  for (const { kind, id } of entries)
    if (kind === "experiment") await rm(home.experiment(id), { recursive: true, force: true, maxRetries: 3 });
  return entries;
}

/** What was deleted from it has nowhere to return to, and goes too. Returns the ids of the attachments. */
function forget(tx: Transaction, id: string): string[] {
  const entry = tx.store.trash.find(id);
  if (!entry) return [];
  const { kind, name, remnant } = entry;
  tx.write.trash.remove(id);
  if (kind === "experiment") tx.write.experiments.remove(id);
  tx.record("trash.erased", null, null, { kind, name });
  const own = remnant.kind === "card" ? remnant.attachments.map((file) => file.id) : kind === "attachment" ? [id] : [];
  return [...own, ...tx.store.trash.heldBy(id).flatMap((held) => forget(tx, held.id))];
}
