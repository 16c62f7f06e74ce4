import { blockCard } from "../board/card";
import { BOUNDS } from "../board/limits";
import type { LiveRun } from "./live-run";
import type { RunServices } from "./run-services";

/** A card shows one question at a time, so an agent's requests take turns. */
export function permissionAsker(live: LiveRun, services: RunServices): (action: string) => Promise<boolean> {
  let previous = Promise.resolve(false);
  return (action) => {
    previous = previous.then(() => ask(action, live, services));
    return previous;
  };
}

async function ask(action: string, live: LiveRun, { store, clock, record }: RunServices): Promise<boolean> {
  const { cardId } = live.run;
  const verdict = () => store.permissions.isAllowed(cardId, action);
  if (live.isStopped) return false;
  if (verdict() !== undefined) return verdict() === true;

  await record((tx) => {
    const card = tx.store.cards.get(cardId);
    if (card.status === "running" && !live.isStopped) tx.changeCard(blockCard(card, "permission", action));
  });
  // The program stays up for a person who is watching, but must not hold a worker all night for one who is not.
  const giveUp = () => live.stop({ kind: "blocked", on: "permission", question: action });
  const cancelTimer = clock.after(BOUNDS.permissionHoldSeconds * 1000, giveUp);
  await live.whileWaiting(
    "permission",
    "Waiting for permission",
    live.changed.until(() => verdict() !== undefined, live.signal),
  );
  cancelTimer();
  return !live.isStopped && verdict() === true;
}
