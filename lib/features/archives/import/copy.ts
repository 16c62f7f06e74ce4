import type { ArchivedSwarm } from "../../../board/archive";
import { branchOf } from "../../../board/swarm";
import { newId } from "../../../system/ids";

/** Gives the swarms with new ids for those that are to be copies, wherever an id stands: in links, paths and events. */
export function withNewIds(swarms: ArchivedSwarm[], isCopy: (swarm: ArchivedSwarm) => boolean) {
  const copied = swarms.filter(isCopy);
  const ids = new Map(copied.flatMap(recordsOf).map(({ id }) => [id, newId()]));
  const renamed = (text: string) => text.replace(/\b[a-z][a-z0-9]{10}\b/g, (word) => ids.get(word) ?? word);
  const copies = swarms.map(({ files, ...swarm }): ArchivedSwarm => {
    const records = JSON.parse(JSON.stringify(swarm), (_, value) =>
      typeof value === "string" ? renamed(value) : value,
    );
    // A directory of the user's may be named after an id, and what a file holds stays word for word.
    const { dir, repository } = swarm;
    return { ...records, dir, repository, files: files.map((file) => ({ ...file, path: renamed(file.path) })) };
  });
  /** By the id of each copy, the branch of its original. */
  const branches = new Map(copied.map((swarm) => [renamed(swarm.id), branchOf(swarm)]));
  return { swarms: copies, branches };
}

function recordsOf(swarm: ArchivedSwarm): { id: string }[] {
  const { phases, cards, runs, batches } = swarm;
  return [swarm, ...phases, ...cards, ...runs, ...batches, ...cards.flatMap(({ attachments }) => attachments)];
}
