import { type Actor, DISPATCHER } from "../../board/event";
import { TRASH_MS, type TrashEntry } from "../../board/trash";
import type { Services } from "../../operations/call";
import type { Transaction } from "../../store/transaction";
import type { Home } from "../../system/home";
import { isSliceOver } from "../../system/slices";
import { removeTree } from "../../system/tree";

/** Choosing more would hold up the dispatcher. */
const MOST_AT_ONCE = 200;

/** Erases the entries that have expired, and returns when the next one will expire. */
export async function eraseExpired(services: Services): Promise<number | undefined> {
  const { store, clock } = services;
  const oldest = store.trash.oldestAt();
  if (oldest === undefined) return undefined;
  if (clock.now() < oldest + TRASH_MS) return oldest + TRASH_MS;
  await erase(services, DISPATCHER, () => store.trash.until(clock.now() - TRASH_MS, MOST_AT_ONCE));
  return clock.now();
}

/**
 * The entries are chosen within a commit and their files go after it, so nothing comes back without its files. A phase
 * may have had thousands of cards, so it takes as many short commits as it needs.
 */
export async function erase<Entries extends readonly TrashEntry[]>(
  { dispatcher, home }: Services,
  actor: Actor,
  choose: () => Entries,
): Promise<Entries> {
  let chosen: Entries | undefined;
  for (;;) {
    const { entries, folders, finished } = await dispatcher.change(actor, (tx) => {
      const entries = chosen ?? choose();
      return { entries, ...forgetSome(tx, entries, home) };
    });
    for (const folder of folders) await removeTree(folder);
    if (finished) return entries;
    chosen = entries;
  }
}

function forgetSome(tx: Transaction, entries: readonly TrashEntry[], home: Home) {
  const { trash } = tx.store;
  const folders: string[] = [];
  for (const { id, deletedAt } of entries) {
    // Since an earlier commit it may have been brought back, and even deleted again.
    while (trash.find(id)?.deletedAt === deletedAt) {
      folders.push(...forget(tx, innermostIn(id, tx), home));
      if (isSliceOver()) return { folders, finished: false };
    }
  }
  return { folders, finished: true };
}

/** Things that were deleted from an entry cannot be restored without it, so they are erased first. */
function innermostIn(id: string, tx: Transaction): string {
  const held = tx.store.trash.oneHeldBy(id);
  return held === undefined ? id : innermostIn(held, tx);
}

/** Returns the folders that have its files. */
function forget(tx: Transaction, id: string, home: Home): string[] {
  const entry = tx.store.trash.find(id);
  if (!entry) return [];
  const { kind, name, remnant } = entry;
  tx.write.trash.remove(id);
  if (kind === "experiment") tx.write.experiments.remove(id);
  tx.record("trash.erased", null, null, { kind, name });
  if (remnant.kind === "card") return remnant.attachments.map((file) => home.attachment(file.id));
  if (kind === "attachment") return [home.attachment(id)];
  return kind === "experiment" ? [home.experiment(id)] : [];
}
