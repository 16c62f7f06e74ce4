import type { Child } from "../../board/briefing";
import { cancelCard, hasEnded } from "../../board/card";
import type { DelegationRequest } from "../../board/delegation";
import { type Batch, describeDelegate } from "../../board/delegation";
import { BOUNDS } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import type { InputOf } from "../../contract";
import { type Call, change, type Handlers } from "../call";
import { cardDetail, cardViews } from "../card-view";
import type { LiveJob } from "../live-job";
import { forbid } from "../rights";
import { withWaitLimit } from "../wait";
import { orderOfCard, orderOfPlan } from "./requests";
import { orderOf } from "./tasks";
import { batchAsSwarm, delegationView } from "./view";

/** The operations as a run's token sees them. Whatever it creates is a child of its card, and it can reach little else. */
export const handlersForRuns = {
  async delegate({ board, wait = BOUNDS.waitSeconds, idempotencyKey, ...input }, call) {
    if (board !== undefined) throw new Refusal("bad_input", 'Children work on their parent\'s board. Remove "board".');
    return batchView(await delegate(orderOf(input), { wait, idempotencyKey }, call), call);
  },

  getDelegation: async ({ id, wait }, call) => batchView(await awaitBatch(id, { wait }, call), call),

  async describeDelegation(_, call) {
    const { terms } = (await jobOf(call)).children;
    return { description: terms.refusal ?? describeDelegate(terms, "outside") };
  },

  async createSwarm({ plan, ...request }, call) {
    return batchAsSwarm(await delegate(orderOfPlan(plan), request, call), call, request.brief);
  },

  getSwarm: async ({ id, wait, brief }, call) => batchAsSwarm(await awaitBatch(id, { wait, brief }, call), call, brief),

  async cancelSwarm({ id }, call) {
    const batch = ownBatch(id, call);
    await change(call, (tx) => {
      const open = tx.store.handoffs.ofBatch(id).filter(({ status }) => !hasEnded(status));
      for (const child of open) tx.changeCard(cancelCard(tx.store.cards.get(child.id), tx.now));
    });
    return batchAsSwarm(batch, call);
  },

  createCard: delegateCard,

  addCard({ id, ...request }, call) {
    if (id === runOf(call).swarmId) return delegateCard(request, call);
    forbid("A run's token adds cards only to its own swarm, as its card's children.");
  },

  async getCard({ id, wait }, call) {
    const own = call.store.cards.get(runOf(call).cardId);
    if (!call.store.sources.includes(own, id)) requireNotJudging(call);
    if (id === own.id || call.store.sources.includes(own, id)) return cardDetail(id, call);
    const childId = ownChild(id, call);
    const job = await jobOf(call);
    await collect(() => job.children.list().filter((child) => child.id === childId), askingAfterCard(wait), job, call);
    return cardDetail(childId, call);
  },

  async cancelCard({ id }, call) {
    const childId = ownChild(id, call);
    await change(call, (tx) => tx.changeCard(cancelCard(tx.store.cards.get(childId), tx.now)));
    return cardDetail(childId, call);
  },
} satisfies Partial<Handlers>;

/** A `brief` answer is not read for its results, so those results still count as undelivered. */
type Asking = Pick<InputOf<"getSwarm">, "wait" | "brief">;
type Request = Asking & Pick<InputOf<"createCard">, "draft" | "idempotencyKey">;

/** A caller that makes or fetches a card without waiting for it, as `muster add` does, only wants its id or its key. */
function askingAfterCard(wait: number | undefined): Asking {
  return { wait, brief: wait === undefined };
}

async function delegateCard({ card, ...request }: InputOf<"createCard">, call: Call) {
  const batch = await delegate(orderOfCard(card), { ...request, ...askingAfterCard(request.wait) }, call);
  return cardDetail(call.store.handoffs.ofBatch(batch.id)[0]?.id ?? "", call);
}

async function delegate(
  order: DelegationRequest,
  { draft, wait, brief, idempotencyKey }: Request,
  call: Call,
): Promise<Batch> {
  if (draft) throw new Refusal("bad_input", 'A card cannot delegate a draft. Remove "draft".');
  const { children } = await jobOf(call);
  const id = await children.add(order, idempotencyKey);
  return awaitBatch(id, { wait: children.terms.sequential ? BOUNDS.waitSeconds : wait, brief }, call);
}

async function awaitBatch(id: string, asking: Asking, call: Call): Promise<Batch> {
  const batch = ownBatch(id, call);
  const job = await jobOf(call);
  await collect(() => job.children.list(id), asking, job, call);
  return batch;
}

/** The results of ended cards are in the answer, and count as delivered unless the caller has hung up. */
async function collect(wanted: () => Child[], { wait, brief }: Asking, { children }: LiveJob, call: Call) {
  // A caller that hung up on an earlier wait is still out of its slot, and must not go on until it has one.
  await withWaitLimit(wait ?? 0, call, (stopWaiting) =>
    children.waitFor(wait ? wanted() : [], stopWaiting).catch(refuseEnded),
  );
  if (!call.signal.aborted && !brief) children.take(wanted());
}

function batchView({ id }: Batch, call: Call) {
  return delegationView(id, cardViews(call.store.cardDetails.ofBatch(id), call));
}

function ownBatch(id: string, call: Call): Batch {
  requireNotJudging(call);
  const batch = call.store.batches.find(id);
  return batch?.parentId === runOf(call).cardId ? batch : refuseReach();
}

/** A run cannot list cards to find an id, so a child's key will do. */
function ownChild(name: string, call: Call): string {
  requireNotJudging(call);
  const { cards, handoffs } = call.store;
  const { cardId } = runOf(call);
  if (cards.find(name)?.parentId === cardId) return name;
  return handoffs.childrenOf(cardId).findLast(({ key }) => key === name)?.id ?? refuseReach();
}

/** A judge may not read its own card or that card's children, because they would reveal whose each result is. */
function requireNotJudging(call: Call): void {
  if (call.store.cards.get(runOf(call).cardId).bestOf !== null) forbid("A judge may read only its briefing.");
}

function refuseReach(): never {
  forbid("A run's token reads only its own card, its inputs and its children, and controls only its children.");
}

function runOf({ store, actor }: Call) {
  return store.runs.get(actor.name);
}

async function jobOf(call: Call): Promise<LiveJob> {
  return (await call.dispatcher.supervisor.jobFor(runOf(call), call.signal)) ?? refuseEnded();
}

function refuseEnded(): never {
  throw new Refusal("wrong_state", "This run has ended, so stop working on it.");
}
