import type { ArchivedSwarm } from "../../../board/archive";
import { OVER } from "../../../board/swarm";
import { unshelveAwaited } from "../../../operations/shelf";
import type { Transaction } from "../../../store/transaction";

/** Puts back on the shelf what was there when it was exported, if it has been found to be over. */
export function reshelve(tx: Transaction, swarms: ArchivedSwarm[]): void {
  const { store } = tx;
  for (const { id, shelvedAt } of swarms.filter((swarm) => swarm.shelvedAt !== null)) {
    const swarm = store.swarms.get(id);
    if (OVER.includes(swarm.status)) tx.reshelve({ ...swarm, shelvedAt });
  }
  for (const { id } of swarms) if (store.shelf.titleOf(id) === undefined) unshelveAwaited(tx, id);
}
