import { join } from "node:path";
import { type Card, cancelCard, cancelSurplus, hasEnded } from "../../board/card";
import type { Phase } from "../../board/phase";
import { refuse } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";
import type { Remnant, TrashEntry } from "../../board/trash";
import { list } from "../../board/words";
import { requireRoom } from "../../operations/add-card";
import type { Call } from "../../operations/call";
import { requireSoundCard } from "../../operations/check-in-swarm";
import { reshape } from "../../operations/editing/reshape";
import { cardsOfPhase, inHome, withArtifacts } from "../../operations/trash";
import { plannedCard } from "../../plan/export";
import { heirOf } from "../../plan/inherit";
import { cardOf } from "../../plan/records";
import type { Store } from "../../store/store";
import type { Transaction } from "../../store/transaction";
import { indexIn, refuseWithout } from "./fit";

type KeptCard = Extract<Remnant, { kind: "card" }>;

/** Returns warnings. */
export function restoreCard(tx: Transaction, kept: KeptCard, entry: TrashEntry, call: Call): string[] {
  const { store } = tx;
  const { id, key, swarmId, phaseId } = kept.card;
  const swarm = store.swarms.get(swarmId);
  const phase =
    store.phases.ofSwarm(swarmId).find((each) => each.id === phaseId) ?? refuseWithout("Its phase", phaseId, store);
  const absent = kept.card.peers?.filter((peer) => peer !== key && !store.cards.findByKey(swarmId, peer)) ?? [];
  requireNeighbours(kept, absent, swarm, store);
  const end = store.cards.nextPosition(swarmId);
  requireRoom(swarm, end);

  const siblings = cardsOfPhase(kept.card, store);
  // The card is placed half a position ahead of the next one, until `reshape` renumbers them all.
  const position = (siblings[indexIn(siblings, entry, store)]?.position ?? end) - 0.5;
  // A blank card supplies any field that is newer than the entry.
  const profile = kept.inheritsProfile && kept.card.status !== "done" ? swarm.profile : kept.card.profile;
  const was = { ...cardOf({}, swarm, kept.card, "draft", tx.now), ...kept.card, position, profile };
  const { card, warnings } = catchUp(was, kept.started, swarm, phase, entry, tx.now);
  const peers = card.peers?.filter((peer) => !absent.includes(peer)) ?? null;
  if (card.status === "queued") requireSoundCard(plannedCard({ ...card, peers }, swarm), card, swarm, call);
  if (absent.length > 0) warnings.push(`Its "peers" name ${list(absent)}, which must be brought back too.`);

  const waiters = (kept.awaitedBy ?? []).flatMap((waiter) => store.cards.find(waiter) ?? []);
  const tooLate = waiters.filter((waiter) => waiter.status === "done" || store.runs.ofCard(waiter.id).length > 0);
  if (tooLate.length > 0)
    warnings.push(`It is too late for ${list(tooLate.map((each) => each.key))} to wait for it again.`);

  reshape(tx, swarmId, { key, restored: true }, (graph) => {
    graph.cards.insert(card);
    graph.dependencies.insertAll(kept.after.map((afterId) => ({ cardId: id, afterId })));
    for (const waiter of waiters)
      if (!tooLate.includes(waiter)) graph.dependencies.insert({ cardId: waiter.id, afterId: id });
  });
  for (const file of kept.attachments) tx.write.attachments.insert(id, inHome(file, call.home));
  tx.write.belongings.ofCard.insert(withArtifacts(kept.belongings, (path) => join(call.home.root, path)));
  return warnings;
}

function requireNeighbours(
  { card, after, peersGone }: KeptCard,
  absentPeers: string[],
  swarm: Swarm,
  store: Store,
): void {
  if (store.cards.findByKey(swarm.id, card.key)) refuse("Another card now has the same key. Delete that one first.");
  for (const id of after) if (!store.cards.find(id)) refuseWithout("A card that it waits for", id, store);
  if (card.peers && swarm.topology !== "hybrid") refuse('It has "peers". Make the swarm hybrid again first.');
  const absent = absentPeers.find((key) => !peersGone?.includes(key));
  if (absent) refuse(`Its peer "${absent}" has been deleted. Bring that back first.`);
}

/** Applies to the card the changes that the other cards got while it was in the trash. */
function catchUp(was: Card, hadStarted: boolean, swarm: Swarm, phase: Phase, { deletedAt }: TrashEntry, now: number) {
  const missedStart = !hadStarted && swarm.policyId !== null;
  const status = missedStart && was.status === "draft" ? "queued" : was.status;
  const card: Card = { ...(missedStart ? heirOf(swarm)(was) : was), status };
  const isSince = (time: number | null) => time !== null && time >= deletedAt && !hasEnded(status);
  if (swarm.status === "cancelled" && isSince(swarm.settledAt))
    return { card: cancelCard(card, now).next, warnings: ["Its swarm has been cancelled since, and so it is too."] };
  if (status === "queued" && isSince(phase.satisfiedAt))
    return {
      card: cancelSurplus(card, now).next,
      warnings: ["Its phase has had enough results since, so it is cancelled."],
    };
  return { card, warnings: status === was.status ? [] : ["Its swarm has started since, so it is queued."] };
}
