import { DEFAULT_BOARD } from "../../board/board";
import { withChoice } from "../../board/place";
import { findProfile, isAgent, type Policy } from "../../board/profile";
import type { ProjectKey } from "../../board/project";
import { badInput, Refusal } from "../../board/refusal";
import { list } from "../../board/words";
import type { Planning } from "../../contract/planning";
import type { Call, Handlers } from "../../operations/call";
import { cardDetail } from "../../operations/card-view";
import { planContext } from "../../operations/check-request";
import { addLooseCard } from "../../operations/create-card";
import { createOnce } from "../../operations/once";
import { choiceIn } from "../../operations/place-choice";
import { swarmResult } from "../../operations/swarm-view";
import { waitForCard } from "../../operations/wait";
import { checkPlan, surroundingsOf } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import type { Transaction } from "../../store/transaction";
import { withListsOwed } from "./lists";
import { plannerCard } from "./planner-card";

/**
 * A planner does not get these settings, because a plan changes no file and its goal may be to fix a failing check. Its
 * draft inherits them.
 */
const NOT_FOR_PLANNING: ProjectKey[] = ["setup", "copy", "check", "review"];

export const plannerHandlers = {
  async startPlanning({ wait, idempotencyKey, ...request }, call) {
    const { goal, board = DEFAULT_BOARD, cwd } = request;
    call.config.fresh();
    const choice = choiceIn(request, call);
    const { policy, profile: usual } = surroundingsOf(withChoice({ board }, choice), { ...planContext(call), cwd });
    const card = { ...plannerCard(goal, request.profile ?? plannerIn(policy, usual), policy), board };
    const id = await createOnce(call, idempotencyKey, ["startPlanning", request], (tx, begin) => {
      const cardId = addLooseCard(tx, begin, card, { draft: false, cwd, choice, declined: NOT_FOR_PLANNING }, call);
      tx.write.plannings.save({ cardId, goal, draftId: null });
      return cardId;
    });
    return planningOf(id, wait, call);
  },

  getPlanning: ({ id, wait }, call) => planningOf(id, wait, call),
} satisfies Partial<Handlers>;

/** Makes the draft that a planner's card has handed off, once. Throws a refusal that lists the plan's faults. */
export function addDraft(tx: Transaction, cardId: string, data: unknown): void {
  const { store } = tx;
  const planning = store.plannings.ofCard(cardId);
  const { board, dir, workspace, policyId, createdBy } = store.swarms.get(store.cards.get(cardId).swarmId);
  const policy = store.policies.get(policyId);
  if (!planning || planning.draftId !== null || !policy) return;
  // If the scratch workspace were not stated, the board's directory would replace it.
  const place = workspace === "scratch" ? { workspace, dir: undefined } : { dir: dir ?? undefined };
  const plan = { ...Object(data), goal: planning.goal, board, ...place };
  const sound = checkPlan(plan, { config: {}, policy, boards: store.boards.all(), draft: true });
  const records = recordsOf(sound, "draft", { actor: createdBy, now: tx.now });
  tx.addSwarm({ ...records, cards: withListsOwed(records.cards) });
  tx.write.plannings.save({ ...planning, draftId: records.swarm.id });
}

function plannerIn(policy: Policy, usual: string | null | undefined): string {
  const agents = policy.profiles.filter(isAgent).flatMap(({ name }) => name ?? []);
  const chosen = findProfile(policy, "planner")?.name ?? usual ?? (agents.length === 1 ? agents[0] : undefined);
  if (chosen) return chosen;
  const advice =
    agents.length > 0
      ? `Choose a profile from ${list(agents, 20)}, or name one "planner".`
      : "Run `muster init` to set up an agent.";
  throw badInput([{ path: ["profile"], message: `There is no planner. ${advice}` }]);
}

async function planningOf(id: string, seconds: number | undefined, call: Call): Promise<Planning> {
  const { key } = call.store.cards.get(id);
  if (!call.store.plannings.ofCard(id)) throw new Refusal("not_found", `The card "${key}" is not a planner's.`);
  await waitForCard(id, seconds, call);
  const draftId = call.store.plannings.ofCard(id)?.draftId;
  const draft = draftId ? await swarmResult(draftId, call) : null;
  return { card: await cardDetail(id, call), draft };
}
