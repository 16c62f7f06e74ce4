import type { Archive, ArchivedSwarm } from "../../../board/archive";
import { type Pausable, visitEach } from "../../../board/pieces";
import { Refusal } from "../../../board/refusal";
import { addBoard } from "../../../operations/boards";
import type { Services } from "../../../operations/call";
import { restartRetention } from "../../../operations/shelf";
import { clashIn } from "../../../store/archives";
import { found } from "../../../store/found";
import { policyIdOf } from "../../../store/policies";
import type { Tables } from "../../../store/store";
import type { Transaction } from "../../../store/transaction";
import { halt, whichAreOver } from "./halt";
import { restoreSwarm, swarmOf } from "./records";
import { reshelve } from "./reshelve";

/**
 * How many event ids are left free ahead of an archive's history. A large one is staged while others go on writing, and
 * this would last the busiest server half an hour. A small one only needs room to create its board.
 */
const FREE_IDS = { large: 10_000_000, small: 1 };

/** Stores an archive whose swarms are all new to this home. Returns warnings. */
export function restore(tx: Transaction, archive: Archive, { home, isInThread }: Services): string[] {
  const { board, swarms, policies } = archive;
  if (swarms.length === 0) return provideBoard(tx, archive);
  const policyId = (number: number) => policyIdOf(found(policies[number], "policy", String(number)));
  const rows = swarms.map((swarm) => swarmOf(swarm, board, policyId));
  const unlinked: string[] = [];
  const importedId = tx.store.events.lastId() + FREE_IDS[isInThread ? "large" : "small"] + 1;
  let events = 0;
  const nextEventId = () => importedId + ++events;
  try {
    tx.stage(rows, function* (store) {
      yield* visitEach(policies, store.policies.save);
      for (const swarm of swarms) yield* restoreSwarm(swarm, { store, home, policyId, nextEventId });
      for (const swarm of swarms) yield* link(swarm, store, unlinked);
    });
  } catch (error) {
    const clash = clashIn(error);
    if (!clash) throw error;
    const cause = `The archive has an id or a key twice, or one that another swarm here has (${clash}).`;
    throw new Refusal("wrong_state", `${cause} Nothing was imported. Export it again, and import it unchanged.`);
  }
  const graphs = () => rows.map((swarm) => ({ ...tx.store.graphs.paged(swarm.id), swarm }));
  const over = whichAreOver(swarms, graphs());

  const warnings = [...provideBoard(tx, archive), ...unlinked];
  for (const graph of graphs()) tx.publish(graph);
  // It goes ahead of the history, to tell whoever follows events how many of them are not news.
  tx.write.staging.updateLastEventId(importedId - 1);
  tx.record("board.imported", null, null, { name: board, swarms: swarms.length, events });
  tx.write.staging.updateLastEventId(importedId + events);
  halt(tx, swarms, over);
  reshelve(tx, swarms);
  restartRetention(
    tx,
    swarms.map(({ id }) => id),
  );
  return warnings;
}

function provideBoard(tx: Transaction, { board: name, defaults }: Archive): string[] {
  const own = tx.store.boards.all().find((board) => board.name === name);
  if (!own) addBoard(tx, { name, dir: null, profile: null, ...defaults, createdAt: tx.now });
  if (!own || !defaults || (own.dir === defaults.dir && own.profile === defaults.profile)) return [];
  return [`The board "${name}" keeps its own directory and profile, which differ from the archive's.`];
}

function link({ title, dependencies }: ArchivedSwarm, store: Tables, warnings: string[]): Pausable {
  return visitEach(dependencies, (dependency) => {
    const { afterId } = dependency;
    if (store.cards.find(afterId)) store.dependencies.insert(dependency);
    else warnings.push(`"${title}" came after the card ${afterId}, which is not here, so it no longer waits for that.`);
  });
}
