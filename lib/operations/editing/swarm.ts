import { isDeepStrictEqual } from "node:util";
import { refuse, refuseFaults } from "../../board/refusal";
import { holdsCards } from "../../board/rehearsal";
import { endRehearsal, rehearseSwarm, type Swarm } from "../../board/swarm";
import { list } from "../../board/words";
import { checkDirectory, directoryOf } from "../../plan/check-plan";
import { checkWorktreeKeys, WORKTREE_KEYS } from "../../plan/check-safeguards";
import { wantsRehearsal } from "../../plan/rehearsal";
import type { Transaction } from "../../store/transaction";
import { requireHoldout } from "../begin";
import type { Call, Handler } from "../call";
import { policyIn } from "../staffing";
import { changeSwarm } from "../swarms";
import { takeUpAdditions } from "../take-up-config";
import { requireSeen, swarmSettings, swarmVersion } from "../versions";
import { correctCheck, restaff } from "./many-cards";
import { withChanges } from "./reshape";

export const editSwarm: Handler<"editSwarm"> = async ({ id, unset, seen, cardChecks = {}, ...changes }, call) => {
  const { repository } = call.store.swarms.get(id);
  if (repository && changes.holdout) await requireHoldout(repository, changes.holdout, call);
  return changeSwarm(id, call, (tx, found) => {
    requireSeen(seen, swarmVersion(found), `The swarm "${found.title}"`);
    const edited = withChanges(swarmSettings(found), changes, unset);
    const staffed = takeUpAdditions(tx, id, changes, call);
    const isPlaced = changes.dir !== undefined || unset?.includes("dir");
    const swarm = isPlaced ? placed(staffed, edited.dir ?? null, tx) : staffed;
    refuseFaults([...checkWorktreeKeys({ ...changes, workspace: swarm.workspace ?? undefined })]);
    const { title = swarm.title, goal = null, workers = null, topology = "centralized", sandbox = null } = edited;
    const { profile = null, setup = null, copy = [], check = null, protect = [], holdout = [] } = edited;
    if (topology !== swarm.topology) requireFreeTopology(swarm, tx);
    const next: Swarm = {
      ...{ ...swarm, title: title.trim() || swarm.title, goal, profile, workers, topology, sandbox },
      ...{ setup, copy, check, protect, holdout },
      workspace: swarm.workspace ?? (WORKTREE_KEYS.some((key) => key in changes) ? "worktree" : null),
    };
    const corrections = Object.entries(cardChecks);
    const isChecksChanged = !isDeepStrictEqual(termsOfChecks(swarm), termsOfChecks(next)) || corrections.length > 0;
    const checks = swarm.repository !== null && isChecksChanged;
    const data = { title, ...(checks && { checks }) };
    if (profile === swarm.profile && corrections.length === 0) tx.editSettings(next, data);
    else {
      const graph = tx.editSwarm(id, data);
      graph.swarms.update(next);
      if (profile !== swarm.profile) restaff(next, swarm.profile, graph, call);
      for (const [old, check] of corrections) correctCheck(id, old, check.trim() || null, graph, tx.store);
    }
    if (checks) checkAgain(tx, next, call);
  });
};

/** With no directory, the cards get scratch directories. With a new directory, the workspace is chosen when the swarm starts. */
function placed(swarm: Swarm, written: string | null, { store }: Transaction): Swarm {
  const board = store.boards.all().find(({ name }) => name === swarm.board);
  const dir = written === null ? null : directoryOf({ dir: written }, board, {});
  if (dir === swarm.dir && swarm.workspace !== "scratch") return swarm;
  if (swarm.status !== "draft")
    refuse("A swarm keeps the directory that it started in. Run it again to choose another.");
  const asked = swarm.workspace === "scratch" ? null : swarm.workspace;
  refuseFaults([...checkDirectory({ workspace: asked === "worktree" ? asked : undefined }, dir)]);
  return { ...swarm, dir, workspace: dir === null ? "scratch" : asked };
}

function requireFreeTopology({ id, status }: Swarm, { store }: Transaction): void {
  if (status !== "draft") refuse("A swarm keeps the topology that it started with.");
  const naming = store.cards.ofSwarm(id).flatMap(({ key, peers }) => (peers ? key : []));
  if (naming.length > 0) refuse(`"peers" is for a hybrid swarm. Unset it on ${list(naming)} first.`);
}

function termsOfChecks({ setup, copy, check, holdout, sandbox }: Swarm) {
  return [setup, copy, check, holdout, sandbox];
}

/** A trial under the old settings says nothing about the new ones. A swarm that is under way is not held up for that. */
function checkAgain(tx: Transaction, swarm: Swarm, call: Call): void {
  const cards = tx.store.cards.ofSwarm(swarm.id);
  const isWaiting = holdsCards(swarm.rehearsal);
  if (isWaiting)
    tx.changeSwarm(
      wantsRehearsal(swarm, cards, policyIn(swarm, call)) ? rehearseSwarm(swarm) : endRehearsal(swarm, []),
    );
  if (tx.store.commits.countOfSwarm(swarm.id).merged > 0) tx.requireFinalCheck(swarm.id);
}
