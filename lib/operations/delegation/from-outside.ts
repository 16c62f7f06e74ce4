import type { DelegationRequest } from "../../board/delegation";
import { describeDelegate, type Terms } from "../../board/delegation";
import { BOUNDS } from "../../board/limits";
import { badInput } from "../../board/refusal";
import { allowsBoard, allowsProfile } from "../../board/token";
import { count, firstLine, noSuch, shorten } from "../../board/words";
import { policyWith } from "../../config/project/merge";
import type { Call, Handlers } from "../call";
import { cardViews } from "../card-view";
import { addSwarm } from "../create-swarm";
import { resolveId } from "../ids";
import { createOnce } from "../once";
import { projectInForce, trustedProject } from "../project/lookup";
import { requireBoard, seesCard, usualBoard } from "../rights";
import { waitForSwarm } from "../wait";
import { checkDelegation, orderOf } from "./tasks";
import { delegationView } from "./view";

/** A caller that is not a card has no parent to put children under, so its batch becomes a swarm. */
export const delegationHandlers = {
  async delegate({ board: named, wait = BOUNDS.waitSeconds, idempotencyKey, ...input }, call) {
    const board = named ?? usualBoard(call);
    const terms = termsOn(board, call, projectInForce);
    const id = await createOnce(call, idempotencyKey, ["delegate", board, input], (tx, begin) =>
      addSwarm(tx, begin, { plan: planOf(orderOf(input), terms), board }, call),
    );
    return collect(id, wait, call);
  },

  getDelegation: ({ id, wait }, call) => collect(call.store.swarms.get(resolveId("swarm", id, call)).id, wait, call),

  describeDelegation: ({ board }, call) => ({
    description: describeDelegate(termsOn(board ?? usualBoard(call), call, trustedProject), "outside"),
  }),
} satisfies Partial<Handlers>;

function termsOn(name: string, call: Call, projectAt: typeof trustedProject): Terms {
  requireBoard(name, call);
  const boards = call.store.boards.all().filter((each) => allowsBoard(call.scope, each.name));
  const board = boards.find((each) => each.name === name);
  if (!board) throw badInput([{ path: ["board"], message: noSuch("board", name, boards) }]);
  const config = call.config.fresh();
  const project = projectAt(board, call);
  const { profiles, checks, delegation } = policyWith(config, project);
  const usual = project?.settings.profile ?? board.profile;
  return {
    sequential: delegation.sequential,
    profiles: profiles.filter((profile) => allowsProfile(call.scope, profile.name)),
    defaultProfile: allowsProfile(call.scope, usual) ? usual : null,
    checks: Object.keys(checks),
    maxBatch: delegation.maxBatch,
  };
}

function planOf(order: DelegationRequest, terms: Terms) {
  const cards = checkDelegation(order, terms, []).map(({ path: _, ...card }) => card);
  const first = shorten(cards[0]?.title ?? firstLine(cards[0]?.prompt ?? ""), 80);
  const title = cards.length > 1 ? `${first}, and ${count(cards.length - 1, "more task")}` : first;
  const inSequence = terms.sequential || order.mode === "sequential";
  // One task's failure must not keep the others in a sequence from giving their results.
  return {
    title,
    phases: [{ name: "Tasks", cards, ...(inSequence && { mode: "sequential", onFailure: "continue" }) }],
  };
}

async function collect(swarmId: string, seconds: number | undefined, call: Call) {
  await waitForSwarm(swarmId, seconds, call);
  const tasks = call.store.cardDetails
    .ofSwarm(swarmId)
    .filter(({ card }) => card.parentId === null && seesCard(card, call));
  return delegationView(swarmId, cardViews(tasks, call));
}
