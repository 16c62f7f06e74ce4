import type { Briefing } from "../board/briefing";
import type { Card } from "../board/card";
import { fansOut, textOfItem } from "../board/fan-out";
import type { Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { parametersFor } from "./automation/parameters";
import { checksOf } from "./checks";
import { cutShortBefore, restartOf } from "./cut-short";
import { InputLists } from "./input-lists";
import { asReceived } from "./peers";
import { inputFrom } from "./sources";
import type { Store } from "./store";

export function briefingFor(run: Run, card: Card, swarm: Swarm, store: Store, lists = new InputLists(store)): Briefing {
  const failed = run.attempt > 1 || run.purpose === "review" ? failuresBefore(run, store) : [];
  // A member has its parent's files.
  const parent = card.role === null ? undefined : store.cards.find(card.parentId ?? "");
  const attachments = [
    ...(parent ? store.attachments.ofCard(parent.id) : []),
    ...store.attachments.ofCard(card.id),
  ].map(({ name, path }) => ({ name, path }));
  const parameters = parametersFor(run, swarm);
  const briefing = {
    goal: swarm.goal,
    ...parameters,
    ...(card.item && {
      item: card.item.value,
      variables: { ...parameters.variables, MUSTER_ITEM: textOfItem(card.item.value) },
    }),
    // An item's own title is its text, which must not pass for the task.
    card: { id: card.id, key: card.key, title: (parent ?? card).title, prompt: card.prompt },
    inputs: lists.of(card),
    attempts: failed.map(({ detail }) => ({ error: detail ?? "" })),
    feedback: store.feedback.ofCard(card.id).map(({ text }) => text),
    ...(attachments.length > 0 && { attachments }),
  };
  return run.purpose === "review"
    ? forReviewer(briefing, store)
    : { ...briefing, ...forWorker(card, swarm, run, store) };
}

/** A worker is told of all its failures, and a reviewer of those of this review. */
export function failuresBefore({ cardId, purpose }: Run, store: Store): Run[] {
  const runs = store.runs.ofCard(cardId);
  const since = purpose === "review" ? runs.findLastIndex((run) => run.purpose === "work") : 0;
  return runs.slice(since).filter((run) => run.purpose === purpose && run.outcome === "failed");
}

function forWorker(card: Card, swarm: Swarm, run: Run, store: Store): Partial<Briefing> {
  const [check, planCheck] = checksOf(run, store);
  const protect = [...swarm.protect, ...(card.protect ?? [])];
  const requirements = {
    ...(check && { check: check.command }),
    ...(planCheck && { planCheck: planCheck.command }),
    ...(protect.length > 0 && { protect }),
    ...(card.output && { output: card.output }),
    ...(card.owns && { owns: card.owns }),
    ...(swarm.repository && { worktree: true as const }),
  };
  const children = fansOut(card) ? [] : store.handoffs.childrenOf(card.id);
  const messages = swarm.topology === "hybrid" ? asReceived(store.messages.to(card.id), card, store) : [];
  const previous = card.rounds > 0 ? store.handoffs.latestOf(card.id) : undefined;
  const cut = cutShortBefore(run, store);
  const files = cut && (restartOf(card, swarm, store) === "shared" ? "kept" : "clean");
  return {
    ...(files && { interrupted: { reason: cut.detail ?? "", files } }),
    ...(Object.keys(requirements).length > 0 && { requirements }),
    ...(children.length > 0 && { children }),
    ...(messages.length > 0 && { messages }),
    ...(previous && { previous }),
  };
}

/** What is under review comes first among the inputs, under the card's own key. */
function forReviewer(briefing: Briefing, store: Store): Briefing {
  const { id, key, title, prompt } = briefing.card;
  const asked = `Another worker was given this card, and its result is the input "${key}".\n\n${prompt ?? title}`;
  const result = store.briefings.open(inputFrom({ ...store.sources.get(id), status: "done" }));
  const card = { id, key, title: `Review: ${title}`, prompt: asked };
  return { ...briefing, card, review: true, inputs: [result, ...briefing.inputs] };
}
