import { type Card, hasEnded } from "../../board/card";
import { MESSAGING } from "../../board/message";
import { overlap } from "../../board/owns";
import { badInput, Refusal } from "../../board/refusal";
import type { Run } from "../../board/run";
import { list, noSuch } from "../../board/words";
import { Graph } from "../../scheduler/graph";
import { chainOfWaits } from "../../scheduler/waits";
import { neighboursOf, peersOf } from "../../store/peers";
import type { Store } from "../../store/store";
import { forbid } from "../rights";
import { requireVoice } from "./notes";

/** A card has reached its limit on messages or on waiting. */
export class EnoughTalk extends Refusal {
  constructor(reason: string) {
    super("too_large", `${reason} Carry on with what you have, or ask a person.`);
  }
}

/** Returns the card that `to` names, if the run may send it one more message. */
export function requireRecipient(run: Run, to: string, store: Store): Card {
  requireVoice(run, store);
  const sender = store.cards.get(run.cardId);
  if (sender.status !== "running" || store.runs.get(run.id).outcome !== null) {
    throw new Refusal("wrong_state", `The card "${sender.key}" is ${sender.status}, so it can send nothing.`);
  }
  const recipient = findPeer(sender, to, store);
  requireRoom(sender, recipient, store);
  return recipient;
}

function findPeer(sender: Card, to: string, store: Store): Card {
  const isMeant = ({ name, id }: { name: string; id: string }) => name === to || id === to;
  const peers = peersOf(sender, store);
  const peer = peers.find(isMeant);
  if (peer) return store.cards.get(peer.id);
  const names = peers.map(({ name }) => name);
  const choices = names.length > 0 ? `It may message ${list(names, 20)}.` : "It may message no card.";
  if (neighboursOf(sender, store).some(isMeant))
    forbid(`"${to}" is not among the peers of "${sender.key}". ${choices}`);
  const message = to === sender.key ? `A card cannot message itself. ${choices}` : noSuch("peer", to, names);
  throw badInput([{ path: ["to"], message }]);
}

/** A person's retry of the sender resets its counts. The limit on what a briefing must hold is not reset. */
function requireRoom(sender: Card, recipient: Card, store: Store): void {
  const [retried] = store.events.ofType("card.retried", sender.swarmId, sender.id);
  const sent = store.messages.from(sender.id).filter(({ at }) => !retried || at >= retried.at);
  if (sent.length >= MESSAGING.sentPerCard) {
    throw new EnoughTalk(`"${sender.key}" has sent the ${MESSAGING.sentPerCard} messages that a card may.`);
  }
  if (sent.filter(({ toId }) => toId === recipient.id).length >= MESSAGING.roundsPerPair) {
    const pair = `"${sender.key}" has written to "${recipient.key}" ${MESSAGING.roundsPerPair} times`;
    throw new EnoughTalk(`${pair}, which is as many rounds as two cards may have.`);
  }
  if (store.messages.to(recipient.id).length >= MESSAGING.receivedPerCard) {
    throw new EnoughTalk(
      `"${recipient.key}" has been sent the ${MESSAGING.receivedPerCard} messages that a card takes.`,
    );
  }
}

/** Finishes the sentence "No reply can come, because it …", if waiting for one would be in vain. */
export function whyNoReply(sender: Card, recipient: Card, store: Store): string | undefined {
  if (hasEnded(recipient.status)) return `has ended (${recipient.status})`;
  if (sender.sequence === recipient.id) return "takes no turn until all its children have ended";
  const isBarred = recipient.peers && sender.parentId === null && !recipient.peers.includes(sender.key);
  if (isBarred) return "does not have you among its peers";
  if (recipient.status !== "queued") return undefined;
  const mustWait = areRivals(recipient, sender) || comesAfter(recipient, sender, store);
  return mustWait ? "starts only after you end" : undefined;
}

/** A card keeps its files while it waits for a sibling. */
function areRivals(one: Card, other: Card): boolean {
  return one.parentId === other.parentId && overlap(one.owns ?? [], other.owns ?? []);
}

function comesAfter(later: Card, earlier: Card, store: Store): boolean {
  const graph = new Graph();
  graph.addSwarms([store.graphs.paged(later.swarmId)]);
  const [waiter, awaited] = [later, earlier].map(({ id }) => graph.cards.get(id));
  return Boolean(waiter && awaited && chainOfWaits(waiter, awaited));
}
