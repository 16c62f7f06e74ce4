import { refuse } from "../../board/refusal";
import { type TrashEntry, wholeOrder } from "../../board/trash";
import type { Store } from "../../store/store";

/** Where the entry belongs among those that its list has now. */
export function indexIn(members: { id: string }[], { id, holder }: TrashEntry, store: Store): number {
  const present = new Set(members.map((each) => each.id));
  const order = wholeOrder([...present], store.trash.heldBy(holder ?? ""));
  return order.slice(0, order.indexOf(id)).filter((each) => present.has(each)).length;
}

/** For a thing that needs another, which has been deleted since. `subject` begins the sentence. */
export function refuseWithout(subject: string, id: string, store: Store): never {
  const entry = store.trash.find(id);
  refuse(
    entry ? `${subject}, "${entry.name}", is in the trash too. Bring that back first.` : `${subject} is gone for good.`,
  );
}
