import type { Archive, ArchivedSwarm } from "../../../board/archive";
import { Refusal } from "../../../board/refusal";
import { restartRetention } from "../../../operations/shelf";
import { clashIn } from "../../../store/archives";
import { found } from "../../../store/found";
import type { Tables } from "../../../store/store";
import type { Transaction } from "../../../store/transaction";
import type { Home } from "../../../system/home";
import { halt } from "./halt";
import { restoreSwarm } from "./records";
import { reshelve } from "./reshelve";

/** Stores an archive whose swarms are all new to this home. Returns warnings. */
export function restore(tx: Transaction, archive: Archive, home: Home): string[] {
  const { board, swarms, policies } = archive;
  const warnings = provideBoard(tx, archive);
  const [first] = swarms;
  if (!first) return warnings;

  const events = swarms.reduce((total, swarm) => total + swarm.events.length, 0);
  // It goes ahead of the history, to tell whoever follows events how many of them are not news.
  const store = tx.importSwarms(
    swarms.map(({ id }) => id),
    { name: board, swarms: swarms.length, events },
  );
  const ids = policies.map((policy) => store.policies.save(policy));
  const policyId = (number: number) => found(ids[number], "policy", String(number));
  try {
    for (const swarm of swarms) restoreSwarm(swarm, { store, home, board, policyId });
    for (const swarm of swarms) warnings.push(...link(swarm, store));
  } catch (error) {
    const clash = clashIn(error);
    if (!clash) throw error;
    const cause = `The archive has an id or a key twice, or one that another swarm here has (${clash}).`;
    throw new Refusal("wrong_state", `${cause} Nothing was imported. Export it again, and import it unchanged.`);
  }
  halt(tx, swarms);
  reshelve(tx, swarms, store);
  restartRetention(
    tx,
    swarms.map(({ id }) => id),
  );
  return warnings;
}

function provideBoard(tx: Transaction, { board: name, defaults }: Archive): string[] {
  const own = tx.store.boards.all().find((board) => board.name === name);
  if (!own) tx.addBoard({ name, dir: null, profile: null, ...defaults, createdAt: tx.now });
  if (!own || !defaults || (own.dir === defaults.dir && own.profile === defaults.profile)) return [];
  return [`The board "${name}" keeps its own directory and profile, which differ from the archive's.`];
}

function link({ title, dependencies }: ArchivedSwarm, store: Tables): string[] {
  return dependencies.flatMap((dependency) => {
    if (!store.cards.find(dependency.afterId)) {
      return `"${title}" came after the card ${dependency.afterId}, which is not here, so it no longer waits for that.`;
    }
    store.dependencies.insert(dependency);
    return [];
  });
}
