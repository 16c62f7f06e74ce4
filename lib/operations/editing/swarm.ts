import { isDeepStrictEqual } from "node:util";
import { refuse, refuseFaults } from "../../board/refusal";
import { holdsCards } from "../../board/rehearsal";
import { endRehearsal, rehearseSwarm, type Swarm } from "../../board/swarm";
import { list } from "../../board/words";
import { checkWorktreeKeys, WORKTREE_KEYS } from "../../plan/check-safeguards";
import { wantsRehearsal } from "../../plan/rehearsal";
import type { Transaction } from "../../store/transaction";
import { requireHoldout } from "../begin";
import type { Call, Handler } from "../call";
import { policyIn } from "../staffing";
import { changeSwarm } from "../swarms";
import { requireSeen, swarmSettings, swarmVersion } from "../versions";
import { withChanges } from "./reshape";

export const editSwarm: Handler<"editSwarm"> = async ({ id, unset, seen, ...changes }, call) => {
  const { repository, workspace } = call.store.swarms.get(id);
  refuseFaults([...checkWorktreeKeys({ ...changes, workspace: workspace ?? undefined })]);
  if (repository && changes.holdout) await requireHoldout(repository, changes.holdout, call);
  return changeSwarm(id, call, (tx, swarm) => {
    requireSeen(seen, swarmVersion(swarm), `The swarm "${swarm.title}"`);
    const edited = withChanges(swarmSettings(swarm), changes, unset);
    const { title = swarm.title, goal = null, workers = null, topology = "centralized", sandbox = null } = edited;
    const { setup = null, copy = [], check = null, protect = [], holdout = [] } = edited;
    if (topology !== swarm.topology) requireFreeTopology(swarm, tx);
    const next: Swarm = {
      ...{ ...swarm, title: title.trim() || swarm.title, goal, workers, topology, sandbox },
      ...{ setup, copy, check, protect, holdout },
      workspace: swarm.workspace ?? (WORKTREE_KEYS.some((key) => key in changes) ? "worktree" : null),
    };
    const checks = swarm.repository !== null && !isDeepStrictEqual(termsOfChecks(swarm), termsOfChecks(next));
    tx.editSwarm(id, { title, ...(checks && { checks }) }).swarms.update(next);
    if (checks) checkAgain(tx, next, call);
  });
};

function requireFreeTopology({ id, status }: Swarm, { store }: Transaction): void {
  if (status !== "draft") refuse("A swarm keeps the topology that it started with.");
  const naming = store.cards.ofSwarm(id).flatMap(({ key, peers }) => (peers ? key : []));
  if (naming.length > 0) refuse(`"peers" is for a hybrid swarm. Unset it on ${list(naming)} first.`);
}

function termsOfChecks({ setup, copy, check, holdout, sandbox }: Swarm) {
  return [setup, copy, check, holdout, sandbox];
}

/** What was tried under the old terms says nothing of the new. A swarm that is under way is not held up for that. */
function checkAgain(tx: Transaction, swarm: Swarm, call: Call): void {
  const cards = tx.store.cards.ofSwarm(swarm.id);
  const isWaiting = holdsCards(swarm.rehearsal);
  if (isWaiting)
    tx.changeSwarm(
      wantsRehearsal(swarm, cards, policyIn(swarm, call)) ? rehearseSwarm(swarm) : endRehearsal(swarm, []),
    );
  if (tx.store.commits.countOfSwarm(swarm.id).merged > 0) tx.requireFinalCheck(swarm.id);
}
