import { advanceCard } from "../../board/advance";
import type { Card } from "../../board/card";
import { hasEnded } from "../../board/card";
import { chooseCard, passOverCard, withdrawCard } from "../../board/contest";
import { refuse } from "../../board/refusal";
import { beginRebuild, branchOf } from "../../board/swarm";
import { list } from "../../board/words";
import type { Transaction } from "../../store/transaction";
import { requireNotCheckedOut } from "../../workspaces/git/branches";
import type { Call } from "../call";
import { repositoryOf } from "../candidates";
import { changeCard } from "../cards";
import { markDropped, untilRebuilt } from "../drop/handlers";
import { type DropPlan, planDrop } from "../drop/plan-drop";
import { admit } from "../staffing";
import { mergedInto } from "../taken-work";
import { wakeParent } from "./family";

/** Makes a candidate the winner, on a person's word. If another has won, this one takes its place on the branch. */
export async function chooseWinner(id: string, text: string, call: Call) {
  const { store } = call;
  const winnerOf = ({ parentId }: Card) => store.cards.childrenOf(parentId ?? "").find(({ role }) => role === "winner");
  await untilRebuilt(store.cards.get(id).swarmId, call);
  const before = winnerOf(store.cards.get(id));
  const plan = before && store.commits.wasMerged(before.id) ? await planSwap(before, call) : undefined;

  return changeCard(id, call, (tx, card) => {
    const [parent, winner] = [store.cards.get(card.parentId ?? ""), winnerOf(card)];
    if (card.dropped || (card.role !== "runner_up" && card.status !== "done"))
      refuse(`The candidate "${card.key}" is ${card.status}, and only one that has passed its checks can win.`);
    if (winner?.id !== before?.id || !(hasEnded(parent.status) || parent.status === "review"))
      refuse(
        `"${parent.key}" is still ${parent.step === "review" ? "being judged" : "at work"}. Choose when it awaits review, or is done.`,
      );
    if (winner) unseat(tx, winner, card, plan);
    const run = store.runs.ofCard(id).findLast(({ purpose }) => purpose === "work");
    if (run) tx.addVerification(card, { kind: "review", by: tx.actor.name, passed: true, text, runId: run.id });
    tx.changeCard(chooseCard(card));
    if (parent.status === "review") tx.changeCard(advanceCard(parent, true, tx.now));
    else wakeParent(tx, card);
    admit(tx, [card], store.swarms.get(card.swarmId), call);
  });
}

/** A swap takes the winner's commits off the branch as a drop does, and is refused if other work would have to go with them. */
async function planSwap(winner: Card, call: Call): Promise<DropPlan> {
  const { store } = call;
  const place = { ...repositoryOf(winner.swarmId, call), store };
  const plan = await planDrop(winner, place);
  const into = plan.steps[0] && (await mergedInto(plan.steps[0].commit, place));
  if (into) refuse(`The work of "${winner.key}" has been merged into ${into}, so no other can take its place.`);
  const others = plan.casualties.flatMap(({ card }) => (store.cards.rootOf(card).id === winner.id ? [] : card.key));
  if (others.length > 0)
    refuse(
      `The work of ${list(others)} is built on the work of "${winner.key}". Drop that first, swap, and then retry it.`,
    );
  await requireNotCheckedOut(place.git, branchOf(place.swarm));
  return plan;
}

function unseat(tx: Transaction, winner: Card, successor: Card, plan: DropPlan | undefined): void {
  if (plan) {
    tx.changeCard({ next: { ...winner, role: "runner_up" }, type: "card.withdrawn" });
    markDropped(tx, plan, winner.id);
    tx.changeSwarm(beginRebuild(tx.store.swarms.get(winner.swarmId)));
  } else tx.changeCard(winner.status === "done" ? passOverCard(winner, successor, tx.now) : withdrawCard(winner));
}
