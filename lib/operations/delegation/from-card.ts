import type { Child } from "../../board/briefing";
import { cancelCard, hasEnded } from "../../board/card";
import type { Order } from "../../board/delegation";
import { type Batch, describeDelegate } from "../../board/delegation";
import { BOUNDS } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import type { InputOf } from "../../contract";
import { type Call, change, type Handlers } from "../call";
import { cardDetail, cardViews } from "../card-view";
import type { LiveJob } from "../live-job";
import { withPatience } from "../wait";
import { orderOfCard, orderOfPlan } from "./orders";
import { orderOf } from "./tasks";
import { batchAsSwarm, delegationView } from "./view";

/** What operations mean to a run's token: whatever it creates is its card's child, and it reaches little else. */
export const handlersForRuns = {
  async delegate({ board, wait = BOUNDS.waitSeconds, idempotencyKey, ...input }, call) {
    if (board !== undefined) throw new Refusal("bad_input", 'Children work on their parent\'s board. Remove "board".');
    return batchView(await delegate(orderOf(input), { wait, idempotencyKey }, call), call);
  },

  getDelegation: async ({ id, wait }, call) => batchView(await awaitBatch(id, wait, call), call),

  async describeDelegation(_, call) {
    const { terms } = (await jobOf(call)).children;
    return { description: terms.refusal ?? describeDelegate(terms, "outside") };
  },

  async createSwarm({ plan, brief, ...request }, call) {
    return batchAsSwarm(await delegate(orderOfPlan(plan), request, call), call, brief);
  },

  getSwarm: async ({ id, wait, brief }, call) => batchAsSwarm(await awaitBatch(id, wait, call), call, brief),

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
    throw new Refusal("forbidden", "A run's token adds cards only to its own swarm, as its card's children.");
  },

  async getCard({ id, wait }, call) {
    const own = call.store.cards.get(runOf(call).cardId);
    if (id === own.id || call.store.handoffs.isInputOf(own, id)) return cardDetail(id, call);
    requireChild(id, call);
    const job = await jobOf(call);
    await collect(() => job.children.list().filter((child) => child.id === id), wait, job, call);
    return cardDetail(id, call);
  },

  async cancelCard({ id }, call) {
    requireChild(id, call);
    await change(call, (tx) => tx.changeCard(cancelCard(tx.store.cards.get(id), tx.now)));
    return cardDetail(id, call);
  },
} satisfies Partial<Handlers>;

type Request = Pick<InputOf<"createCard">, "draft" | "wait" | "idempotencyKey">;

async function delegateCard({ card, ...request }: InputOf<"createCard">, call: Call) {
  const batch = await delegate(orderOfCard(card), request, call);
  return cardDetail(call.store.handoffs.ofBatch(batch.id)[0]?.id ?? "", call);
}

async function delegate(order: Order, { draft, wait, idempotencyKey }: Request, call: Call): Promise<Batch> {
  if (draft) throw new Refusal("bad_input", 'A card cannot delegate a draft. Remove "draft".');
  const { children } = await jobOf(call);
  const id = await children.add(order, idempotencyKey);
  return awaitBatch(id, children.terms.sequential ? BOUNDS.waitSeconds : wait, call);
}

async function awaitBatch(id: string, seconds: number | undefined, call: Call): Promise<Batch> {
  const batch = ownBatch(id, call);
  const job = await jobOf(call);
  await collect(() => job.children.list(id), seconds, job, call);
  return batch;
}

/** Whatever has ended is in the answer, and so counts as given, unless nobody is left to hear it. */
async function collect(wanted: () => Child[], seconds: number | undefined, { children }: LiveJob, call: Call) {
  if (seconds) await withPatience(seconds, call, (patience) => children.waitFor(wanted(), patience));
  if (!call.signal.aborted) children.take(wanted());
}

function batchView({ id }: Batch, call: Call) {
  return delegationView(id, cardViews(call.store.dossiers.ofBatch(id), call));
}

function ownBatch(id: string, call: Call): Batch {
  const batch = call.store.batches.find(id);
  return batch?.parentId === runOf(call).cardId ? batch : refuseReach();
}

function requireChild(id: string, call: Call): void {
  if (call.store.cards.find(id)?.parentId !== runOf(call).cardId) refuseReach();
}

function refuseReach(): never {
  throw new Refusal(
    "forbidden",
    "A run's token reads only its own card, its inputs and its children, and controls only its children.",
  );
}

function runOf({ store, actor }: Call) {
  return store.runs.get(actor.name);
}

async function jobOf(call: Call): Promise<LiveJob> {
  const job = await call.dispatcher.supervisor.jobFor(runOf(call), call.signal);
  if (job) return job;
  throw new Refusal("wrong_state", "This run has ended.");
}
