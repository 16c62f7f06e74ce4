import { type Card, cancelCard } from "../board/card";
import { isPerson } from "../board/event";
import { approvePhase, type Phase } from "../board/phase";
import { Refusal } from "../board/refusal";
import { holdsCards } from "../board/rehearsal";
import { cancelSwarm, pauseSwarm, rehearseSwarm, resumeSwarm, type Swarm, waiveRehearsal } from "../board/swarm";
import { readRecords } from "../store/records";
import type { Transaction } from "../store/transaction";
import { changeAndBegin } from "./begin";
import type { Begin, Call, Handlers } from "./call";
import { findMends } from "./rehearse-again";
import { forbid, requireControl, requireOwnDoing, seesCard } from "./rights";
import { admit, lostCards, requireAdmissible, retry } from "./staffing";
import { swarmResult } from "./swarm-view";
import { takeUpMends } from "./take-up-config";

export const swarmHandlers = {
  getSwarm: ({ id, wait, brief }, call) => swarmResult(call.store.swarms.get(id).id, call, { wait, brief }),

  startSwarm: ({ id }, call) => changeSwarm(id, call, (tx, _, begin) => begin(readRecords(id, tx.store))),

  pauseSwarm: ({ id }, call) => changeSwarm(id, call, (tx, swarm) => tx.changeSwarm(pauseSwarm(swarm))),

  resumeSwarm: ({ id }, call) =>
    changeSwarm(id, call, (tx, swarm) => {
      if (swarm.status !== "paused" && swarm.status !== "cancelled" && holdsCards(swarm.rehearsal)) {
        if (!isPerson(call.actor)) forbid("Only a person may go on without a rehearsal that has passed.");
        return tx.changeSwarm(waiveRehearsal(swarm));
      }
      const resumed = resumeSwarm(swarm);
      requireOwnDoing(tx.store.events.ofType("swarm.paused", id)[0]?.actor, "paused this swarm", call);
      tx.changeSwarm(resumed);
    }),

  cancelSwarm: ({ id }, call) => changeSwarm(id, call, cancelWhole),

  async retrySwarm({ id, skipCancelled }, call) {
    const mend = await findMends(id, call);
    return changeSwarm(id, call, (tx, swarm, begin) => {
      const lost = [...lostCards(id, tx.store), ...tx.store.cards.heldUpIn(id)].filter(
        (card) => seesCard(card, call) && !(skipCancelled && card.status === "cancelled"),
      );
      const isHeld = swarm.rehearsal?.status === "held";
      if (lost.length === 0 && !isHeld)
        throw new Refusal("wrong_state", `The swarm "${swarm.title}" has no card to retry.`);
      // A failed rehearsal is about the checks of all the cards.
      const mended = takeUpMends(tx, id, isHeld ? tx.store.cards.ofSwarm(id) : lost, call);
      requireAdmissible(lost, mended, call);
      const rest = tx.changeAhead(lost, (card) => retry(tx, card));
      for (const card of rest) retry(tx, card);
      admit(tx, rest, mended, call, begin);
      if (isHeld) tx.changeSwarm(rehearseSwarm(mend(tx.store.swarms.get(id))));
    });
  },

  approvePhase: ({ id }, call) =>
    changeSwarm(call.store.phases.get(id).swarmId, call, (tx) => {
      tx.changePhase(approvePhase(tx.store.phases.get(id), tx.now));
    }),
} satisfies Partial<Handlers>;

export async function changeSwarm(id: string, call: Call, work: (tx: Transaction, swarm: Swarm, begin: Begin) => void) {
  call.config.fresh();
  await changeAndBegin(call, (tx, begin) => {
    const swarm = tx.store.swarms.get(id);
    requireControl(swarm, call);
    work(tx, swarm, begin);
  });
  return swarmResult(id, call);
}

export function cancelWhole(tx: Transaction, swarm: Swarm): void {
  const cancellation = cancelSwarm(swarm, tx.now);
  const cancel = (card: Card) => tx.changeCard(cancelCard(card, tx.now));
  const rest = tx.changeAhead(
    lastFamilyFirst(tx.store.cards.openIn(swarm.id), tx.store.phases.ofSwarm(swarm.id)),
    cancel,
  );
  tx.changeSwarm(cancellation);
  rest.sort((a, b) => a.position - b.position).forEach(cancel);
}

/** Cancelled in this order, no card is ever left to start without its inputs, and no parent to finish without its children. */
function lastFamilyFirst(cards: Card[], phases: Phase[]): Card[] {
  const phasePlaces = new Map(phases.map(({ id, position }) => [id, position]));
  const places = new Map<string | null, number>();
  for (const { id, parentId, position } of cards) places.set(id, places.get(parentId) ?? position);
  const phaseOf = ({ phaseId }: Card) => phasePlaces.get(phaseId) ?? 0;
  const placeOf = ({ id }: Card) => places.get(id) ?? 0;
  return cards.sort((a, b) => phaseOf(b) - phaseOf(a) || placeOf(b) - placeOf(a));
}
