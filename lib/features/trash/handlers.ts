import { Refusal } from "../../board/refusal";
import { TRASH_DAYS, TRASH_MS, type TrashEntry, type Trashed } from "../../board/trash";
import { shorten } from "../../board/words";
import { type Call, change, type Handlers } from "../../operations/call";
import { seesCard } from "../../operations/rights";
import { erase } from "./erase";
import { restore } from "./restore";

export const trashHandlers = {
  listTrash: (_, call) => ({ trash: entriesSeenBy(call).map((entry) => viewOf(entry, call)) }),

  restoreFromTrash({ entry: meant }, call) {
    call.config.fresh();
    return change(call, (tx) => {
      const entry = entryMeant(meant, call);
      const warnings = restore(tx, entry.id, call);
      return { ...viewOf(entry, call), warnings };
    });
  },

  async eraseFromTrash({ entry: meant }, call) {
    const [erased] = await erase(call, call.actor, () => [entryMeant(meant, call)] as const);
    return viewOf(erased, call);
  },
} satisfies Partial<Handlers>;

/** A caller may restore whatever it may delete. */
function entriesSeenBy(call: Call): TrashEntry[] {
  const { store, clock, actor } = call;
  return store.trash.since(clock.now() - TRASH_MS).filter(({ kind, holder }) => {
    if (actor.role === "owner") return true;
    const card = kind === "attachment" && holder !== null && store.cards.find(holder);
    return card && seesCard(card, call);
  });
}

function entryMeant(meant: string, call: Call): TrashEntry {
  const entry = entriesSeenBy(call).find(({ id, kind, name }) => meant === id || meant === `${kind}:${name}`);
  if (entry) return entry;
  const causes = `It may be back already, or have been deleted over ${TRASH_DAYS} days ago.`;
  throw new Refusal("not_found", `"${shorten(meant, 80)}" is not in the trash. ${causes}`);
}

function viewOf(entry: TrashEntry, { store }: Call): Trashed {
  const { id, kind, name, title, swarmId, replaced, deletedBy, deletedAt } = entry;
  const from = swarmId === null ? null : store.swarms.get(swarmId).title;
  return { id, kind, name, title, swarmId, from, replaced, deletedBy, deletedAt, keptUntil: deletedAt + TRASH_MS };
}
