import type { ArchivedSwarm } from "../../../board/archive";
import type { ArchivedCard } from "../../../board/archive/card";
import type { Card } from "../../../board/card";
import { keyedTerms } from "../../../board/card-keys";
import type { Event } from "../../../board/event";
import { type Holdup, queueName } from "../../../board/ledger";
import { groupBy } from "../../../board/lists";
import type { Swarm } from "../../../board/swarm";
import { readRecords } from "../../../store/records";
import type { Store } from "../../../store/store";
import { pathInHome } from "./files";

/** A swarm in an archive's terms, less its files. The schema then drops every field that it does not name. */
export function archivedSwarm(id: string, store: Store, numberOf: (policyId: string) => number): ArchivedSwarm {
  const { archives } = store;
  const { swarm, phases, cards, dependencies } = readRecords(id, store);
  const [messages, notes] = [archives.messages.ofSwarm(id), archives.notes.ofSwarm(id)];
  const places = { messageId: placesOf(messages), noteId: placesOf(notes) };
  return {
    ...swarm,
    policy: swarm.policyId === null ? null : numberOf(swarm.policyId),
    phases,
    cards: archivedCards(id, cards, store),
    dependencies,
    runs: archives.runs.ofSwarm(id).map((run) => ({ ...run, policy: numberOf(run.policyId), measures: run.ledger })),
    batches: archives.batches.ofSwarm(id).map((batch) => ({ ...batch, fingerprint: batch.hash })),
    // The rest of an endpoint's address may hold a password or a key.
    usage: archives.requests.ofSwarm(id).map((each) => ({ ...each, server: each.url && originOf(each.url) })),
    messages: messages.map((message) => ({ ...message, artifact: message.artifact && pathInHome(message.artifact) })),
    notes,
    holdups: holdupsOf(swarm, cards, store),
    events: archives.events.ofSwarm(id).map((event) => ({ ...event, data: renumbered(event.data, places) })),
    files: [],
  };
}

function archivedCards(swarmId: string, cards: Card[], { archives }: Store): ArchivedCard[] {
  const byCard = <Row extends { cardId: string }>(table: { ofSwarm(id: string): Row[] }) => {
    const groups = groupBy(table.ofSwarm(swarmId), ({ cardId }) => cardId);
    return (id: string) => groups.get(id) ?? [];
  };
  const [handoffsOf, commitsOf] = [byCard(archives.handoffs), byCard(archives.commits)];
  const [verificationsOf, feedbackOf] = [byCard(archives.verifications), byCard(archives.feedback)];
  const attachmentsOf = byCard(archives.attachments);
  return cards.map((card) => {
    const { id, parentId, batchId, sequence, inherited, role, item } = card;
    const [handoff] = handoffsOf(id);
    return {
      ...card,
      ...keyedTerms(card),
      delegated: parentId && batchId ? { parentId, batchId, sequence, inherited, role, item } : null,
      progress: card,
      handoff: handoff ? { ...handoff, artifacts: handoff.artifacts.map(pathInHome) } : null,
      commits: commitsOf(id)[0] ?? null,
      verifications: verificationsOf(id),
      feedback: feedbackOf(id).map((each) => ({ ...each, author: each.actor })),
      attachments: attachmentsOf(id).map((each) => ({ ...each, path: pathInHome(each.path) })),
    };
  });
}

/** Messages and notes are numbered across a whole home, so events point to them by other numbers in an archive. */
export function renumbered(data: Event["data"], numbers: Record<string, Map<unknown, number>>): Event["data"] {
  const changes = Object.entries(numbers).flatMap(([field, to]) =>
    field in data ? [[field, to.get(data[field])]] : [],
  );
  return { ...data, ...Object.fromEntries(changes) };
}

function placesOf(rows: { id: number }[]): Map<unknown, number> {
  return new Map(rows.map(({ id }, place) => [id, place]));
}

function originOf(url: string): string {
  return URL.parse(url)?.origin ?? "unknown";
}

/** Loose cards share their queues, so one takes along only what those said during its life. */
function holdupsOf(swarm: Swarm, cards: Card[], store: Store): Holdup[] {
  const all = store.holdups.ofSwarm(swarm);
  const workers = cards.flatMap(({ profile, review }) => [null, profile, review === true ? null : review]);
  const queues = new Set(workers.map((profile) => queueName(null, profile)));
  const { startedAt, settledAt } = swarm;
  const shared = all.filter(({ swarmId, subject }) => swarmId === null && startedAt !== null && queues.has(subject));
  const during = [...groupBy(shared, ({ subject }) => subject).values()].flatMap((queue) => {
    const first = queue.findLastIndex(({ at }) => at < (startedAt ?? 0));
    return queue.slice(Math.max(first, 0)).filter(({ at }) => at <= (settledAt ?? at));
  });
  return [...all.filter(({ swarmId }) => swarmId !== null), ...during];
}
