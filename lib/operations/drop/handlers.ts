import { startOf } from "../../board/candidate";
import type { Card } from "../../board/card";
import { dropCard, restoreCard } from "../../board/drop";
import { isContestant, isOnSwarmsBranch } from "../../board/fan-out";
import { refuse } from "../../board/refusal";
import { beginRebuild, branchOf } from "../../board/swarm";
import { refuseCard } from "../../board/transitions";
import { list } from "../../board/words";
import type { DropView } from "../../contract/drops";
import type { Transaction } from "../../store/transaction";
import { lock } from "../../system/locks";
import { requireNotCheckedOut } from "../../workspaces/git/branches";
import type { Call, Handlers } from "../call";
import { repositoryOf } from "../candidates";
import { changeCard } from "../cards";
import { createSwarm } from "../create-swarm";
import { wakeParent } from "../fan-out/family";
import { admit } from "../staffing";
import { swarmResult } from "../swarm-view";
import { mergedInto } from "../taken-work";
import { type DropPlan, planDrop } from "./plan-drop";
import { partToRevert, revertCommand } from "./revert";

export const dropHandlers = {
  previewDrop: async ({ id }, call) => (await survey(id, call)).view,

  async dropCard({ id, cards: seen }, call) {
    // Drops take turns. A second drop that began during the first one's rebuild would be taken for finished when that
    // rebuild ended.
    const release = await lock(`drop ${call.store.cards.get(id).swarmId}`, call.signal);
    return drop(id, seen, call).finally(release);
  },

  async undoDrop({ id }, call) {
    const { swarmId } = call.store.cards.get(id);
    await untilRebuilt(swarmId, call);
    await changeCard(id, call, (tx, card) => {
      const named = card.dropped?.with ?? refuseCard(card, "It has not been dropped.");
      if (isContestant(tx.store.cards.get(named)))
        refuse(`"${card.key}" made way for another candidate. To swap back: muster approve ${named}`);
      const restored = restoreDropped(tx, swarmId, ({ dropped }) => dropped?.with === named);
      admit(
        tx,
        restored.filter(({ status }) => status === "queued"),
        tx.store.swarms.get(swarmId),
        call,
      );
    });
    return swarmResult(swarmId, call);
  },

  async revertCard({ id }, call) {
    const { card, swarm, git, view, plan } = await survey(id, call);
    if (view.mergedInto === null) refuse(`The work of "${card.key}" has not been merged, so drop it instead.`);
    if (plan.steps.length === 0)
      refuse(
        `"${card.key}" brought in commits of ${view.mergedInto}, which reverting it would undo. Add a card instead.`,
      );
    const title = `Revert ${list(view.cards.map(({ key }) => key))}`;
    const { board, dir, setup, copy, check } = swarm;
    const cards = [{ key: "revert", title, run: await revertCommand(plan.steps, git) }];
    const terms = {
      base: view.mergedInto,
      copy,
      ...(setup && { setup }),
      ...(check && { check }),
      sandbox: swarm.sandbox ?? undefined,
    };
    return createSwarm({ plan: { title, board, dir, ...terms, cards } }, call);
  },
} satisfies Partial<Handlers>;

async function drop(id: string, seen: string[] | undefined, call: Call) {
  const { card, swarm, git, view, plan } = await survey(id, call);
  if (view.mergedInto !== null)
    refuse(
      `The work of "${card.key}" is in ${view.mergedInto} already, so it cannot be dropped. To take it out with a card that reverts it: muster drop ${card.id} --revert`,
    );
  const unseen = view.cards.filter((each) => seen && !seen.includes(each.id)).map(({ key }) => key);
  if (unseen.length > 0) refuse(`${list(unseen)} would now go with it too. Look again.`);
  await requireNotCheckedOut(git, branchOf(swarm));
  await changeCard(id, call, (tx) => {
    markDropped(tx, plan, id);
    // A cancelled parent stays cancelled. A failed or done parent is judged again by the members that are left.
    for (const { card: member } of swarm.status === "cancelled" ? [] : plan.casualties)
      if (tx.store.cards.find(member.parentId ?? "")?.status !== "cancelled") wakeParent(tx, member);
    tx.changeSwarm(beginRebuild(tx.store.swarms.get(swarm.id)));
  });
  await untilRebuilt(swarm.id, call);
  if (!call.store.cards.get(id).dropped)
    refuse(call.store.swarms.get(swarm.id).warnings.at(-1) ?? "The drop was undone.");
  return swarmResult(swarm.id, call);
}

export function markDropped(tx: Transaction, { casualties }: DropPlan, named: string): void {
  for (const { card, why } of casualties) {
    const current = tx.store.cards.get(card.id);
    if (!current.dropped) tx.changeCard(dropCard(current, named, why, tx.now));
  }
}

export function restoreDropped(tx: Transaction, swarmId: string, isWanted: (card: Card) => boolean): Card[] {
  const { cards, commits } = tx.store;
  const all = cards.ofSwarm(swarmId).flatMap((card) => {
    if (!card.dropped || !isWanted(card)) return [];
    const restored = restoreCard(card, (commits.ofCard(card.id)?.droppedAt ?? 0) >= (card.endedAt ?? 0));
    tx.changeCard(restored);
    return restored.next;
  });
  const ids = new Set(all.map(({ id }) => id));
  for (const card of all)
    if (card.status === "queued" || !ids.has(card.parentId ?? ""))
      wakeParent(tx, card, { isSame: ids.has(card.parentId ?? "") });
  return all;
}

export function untilRebuilt(swarmId: string, { dispatcher, store, signal }: Call): Promise<void> {
  dispatcher.serve(swarmId);
  return dispatcher.changed.until(() => !store.swarms.get(swarmId).rebuilding, signal);
}

async function survey(id: string, call: Call) {
  const { store } = call;
  const place = { ...repositoryOf(store.cards.get(id).swarmId, call), store };
  await untilRebuilt(place.swarm.id, call);
  const card = store.cards.get(id);
  if (card.dropped) refuse(`The card "${card.key}" has been dropped already. Undo that, or retry it.`);
  if (isContestant(card))
    refuse(`"${card.key}" is a candidate. Drop its parent, or approve another candidate to swap that in.`);
  if (!isOnSwarmsBranch(card))
    refuse(
      `The work of "${card.key}" is part of its parent's commit. Drop "${store.cards.rootOf(card).key}", or ask that for changes.`,
    );
  const whole = await planDrop(card, place);
  requireTraceable(whole, call);
  const into = (whole.steps[0] && (await mergedInto(whole.steps[0].commit, place))) ?? null;
  const plan = into === null ? whole : await partToRevert(whole, card, into, place.git);
  const view: DropView = {
    cards: plan.casualties.map(({ card: { id, key, title, status }, why }) => ({ id, key, title, status, why })),
    mergedInto: into,
  };
  return { ...place, card, plan, view };
}

/** Signing or a rebase can part a card from the commits that release 0.1.0 made for it, which do not name it. */
function requireTraceable({ casualties, steps }: DropPlan, { store }: Call): void {
  for (const { card } of casualties) {
    const candidate = isOnSwarmsBranch(card) && store.commits.wasMerged(card.id) && store.commits.ofCard(card.id);
    const isUnnamed = candidate && candidate.landed === null && startOf(candidate) !== candidate.head;
    if (isUnnamed && !steps.some(({ cardId }) => cardId === card.id))
      refuse(
        `An earlier release merged "${card.key}", and the swarm's branch has been rewritten since, so its work cannot be told from the rest. Revert it with git.`,
      );
  }
}
