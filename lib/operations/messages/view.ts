import { hasEnded } from "../../board/card";
import { stateOf } from "../../board/message";
import type { MessageView } from "../../contract/views";
import type { Correspondence, Party } from "../../store/messages";
import type { Viewer } from "../call";
import { seesCard } from "../rights";

export function messageView({ id, from, to, text, artifact, at, deliveredAt }: Correspondence): MessageView {
  const state = stateOf({ deliveredAt }, to.status);
  return { id, from: nameplate(from), to: nameplate(to), text, artifact, state, at, deliveredAt };
}

/** What its sender is told. */
export function receiptFor({ to: { key, status } }: Correspondence): string {
  if (hasEnded(status)) return `Undeliverable: "${key}" has already ended (${status}).`;
  return `Queued for "${key}", which is ${status === "running" ? "running" : "not running, and gets it when it next works"}.`;
}

export function messagesOfCard(id: string, viewer: Viewer): MessageView[] {
  return seenOf(viewer.store.messages.ofCard(id), viewer);
}

/** A token must see the cards at both ends. A run may read other cards, but not what they said to third parties. */
export function seenOf(messages: Correspondence[], viewer: Viewer): MessageView[] {
  const run = viewer.actor?.role === "run" ? viewer.store.runs.get(viewer.actor.name) : undefined;
  const isSeen = (ends: Party[]) =>
    run
      ? run.purpose === "work" && ends.some(({ id }) => id === run.cardId)
      : ends.every((end) => seesCard(end, viewer));
  return messages.filter(({ from, to }) => isSeen([from, to])).map(messageView);
}

function nameplate({ id, key, title }: Party) {
  return { id, key, title };
}
