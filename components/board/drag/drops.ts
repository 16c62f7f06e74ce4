import { ArrowUpDown } from "lucide-react";
import type { Action } from "@/components/actions/action";
import { cardActions } from "@/components/actions/card-actions";
import type { May } from "@/components/data/me";
import { familyOf } from "@/components/delegation/family";
import { hasEnded } from "@/lib/board/card";
import type { Waiting } from "@/lib/board/waiting";
import type { CardView } from "@/lib/contract/views";
import { COLUMNS, type Column, columnOf, type Work } from "../columns";

export const CANCEL_ZONE = "cancel";

/** Where a card can be dropped, besides on another card. The arrow keys go through them in this order. */
export const ZONES = [...COLUMNS, CANCEL_ZONE] as const;
type Zone = (typeof ZONES)[number];

/** What letting go would do. */
export type Drop =
  | { kind: "action"; action: Action; edge?: "above" | "below" }
  | { kind: "refused"; reason: string }
  | { kind: "nothing" };

type Target = string | number | undefined;

const NOTHING: Drop = { kind: "nothing" };

const REFUSALS: Record<Exclude<Column, "queued" | "done">, string> = {
  draft: "A card cannot go back to being a draft.",
  running: "Only the dispatcher starts cards.",
  needs_you: "Cards come here when they ask or fail.",
};

const FIRST: Partial<Record<Waiting["kind"], string>> = {
  permission: "Allow or deny its request first.",
  budget: "Raise the budget to go on.",
  stopping: "Its last run is still stopping.",
};

/** Those who arrange the board may pick up any card, and be told where it can go. Others, only one that they can move. */
export function mayCarry(card: CardView, may: May): boolean {
  return may("reorderCard") || Object.values(cardActions(card)).some((action) => action && may(action.verb.name));
}

/** The target is a zone, or the id of a queued card. */
export function dropOn(target: Target, card: CardView, work: Work, may: May): Drop {
  const drop = meaningOf(target, card, work);
  return drop.kind === "action" && !may(drop.action.verb.name) ? refuse("That is for the owner to do.") : drop;
}

function meaningOf(target: Target, card: CardView, work: Work): Drop {
  const zone = ZONES.find((candidate) => candidate === target);
  if (zone === "queued" && work.status === "draft") return refuse("Start the swarm to queue its cards.");
  if (zone === "queued" && card.status === "done" && work.git?.merged?.pushed === false)
    return refuse("Its work is merged. Add a new card for a change.");
  if (zone) return dropInZone(zone, card, work);
  const other = work.cards.find(({ id }) => id === target);
  return other && other.id !== card.id ? takePlaceOf(other, card, work) : NOTHING;
}

function dropInZone(zone: Zone, card: CardView, { cards }: Work): Drop {
  if (zone === columnOf(card)) return NOTHING;
  const { queue, retry, approve, sendBack, markDone, cancel } = cardActions(card, familyOf(card, cards));
  const first = card.waitingOn && FIRST[card.waitingOn.kind];
  switch (zone) {
    case "queued":
      return offer(queue ?? retry ?? sendBack, first ?? whyNotAgain(card));
    case "done":
      return offer(approve ?? markDone, first ?? "Let it finish, or stop it first.");
    case "cancel":
      return offer(cancel, "It has already ended.");
    default:
      return refuse(REFUSALS[zone]);
  }
}

function whyNotAgain({ status }: CardView): string {
  if (!hasEnded(status)) return "It has already started.";
  if (status !== "done") return "Its parent has no more use for it.";
  return "Its result has been used. Ask its parent for changes.";
}

function takePlaceOf(other: CardView, card: CardView, { cards, phases, queue }: Work): Drop {
  if (other.parentId !== card.parentId) return refuse("A delegated card moves only among its siblings.");
  const phase = phases.find(({ name }) => name === card.phase);
  if (!phase) return refuse("Loose cards start in the order they were made.");
  if (other.phase !== card.phase) return refuse("A card moves only within its own phase.");
  if (phase.mode === "sequential" && card.parentId === null)
    return refuse("A sequential phase runs in the order written.");

  const peers = new Set(
    cards.filter((peer) => peer.phase === phase.name && peer.parentId === card.parentId).map(({ id }) => id),
  );
  const order = queue.filter((id) => peers.has(id));
  const upwards = order.indexOf(other.id) < order.indexOf(card.id);
  const before = upwards ? other.id : order[order.indexOf(other.id) + 1];
  const label = `Move ${upwards ? "ahead of" : "behind"} ${other.key}`;
  const action: Action = { label, icon: ArrowUpDown, verb: { name: "reorderCard", input: { id: card.id, before } } };
  return { kind: "action", action, edge: upwards ? "above" : "below" };
}

function offer(action: Action | undefined, otherwise: string): Drop {
  return action ? { kind: "action", action } : refuse(otherwise);
}

function refuse(reason: string): Drop {
  return { kind: "refused", reason };
}
