import type { Candidate } from "../../board/candidate";
import { isOnSwarmsBranch } from "../../board/fan-out";
import { messageOf } from "../../board/refusal";
import { branchOf, endRebuild, type Repository, type Swarm } from "../../board/swarm";
import { markDropped, restoreDropped } from "../../operations/drop/handlers";
import { planDrop } from "../../operations/drop/plan-drop";
import type { Work } from "../../store/group-commit";
import type { Store } from "../../store/store";
import type { Home } from "../../system/home";
import type { Signal } from "../../system/signal";
import { replaceBranch } from "../../workspaces/git/branches";
import { makeCommit } from "../../workspaces/git/commits";
import { Git } from "../../workspaces/git/git";
import { stepsBetween } from "../../workspaces/git/history";
import { CANDIDATE, type Worktree } from "../../workspaces/git/worktree";
import { worktreeOf } from "../../workspaces/workspace";

interface Services {
  store: Store;
  home: Home;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  changed: Signal;
  commit(work: Work<void>): Promise<void>;
}

/**
 * Takes the dropped cards' commits off the branch, in one move of its ref, and gives what is then to be recorded. The cards
 * say what is wanted, so after a crash it is simply done again.
 */
export async function rebuildBranch(swarm: Swarm, repository: Repository, services: Services): Promise<Work<void>> {
  const { store, home, signal, changed } = services;
  const git = Git.of(repository, services);
  const dropped = () => store.cards.ofSwarm(swarm.id).filter((card) => card.dropped);
  const latest = store.events.ofType("card.dropped", swarm.id)[0]?.data.with;
  let kept: string | undefined;
  try {
    for (let isDone = false; !isDone; ) {
      // One that is stopped in the merge queue may still land.
      const stopping = dropped();
      await changed.until(() => stopping.every(({ id }) => !store.runs.liveOfCard(id)), signal);
      signal.throwIfAborted();
      const plan = await planDrop(undefined, { swarm, repository, git, store });
      const { move } = plan;
      if (plan.casualties.length > 0) await services.commit((tx) => markDropped(tx, plan, String(latest)));
      else if (!move || move.from === move.to) isDone = true;
      else {
        kept = `refs/${branchOf(swarm)}/before-drop/${move.from.slice(0, 12)}`;
        await git.run(["update-ref", kept, move.from]);
        isDone = await replaceBranch(git, branchOf(swarm), move.from, move.to);
      }
    }
  } catch (error) {
    if (signal.aborted) throw error;
    return (tx) => {
      restoreDropped(tx, swarm.id, ({ dropped }) => dropped?.with === latest);
      const now = store.swarms.get(swarm.id);
      tx.changeSwarm(endRebuild({ ...now, warnings: [...now.warnings, `Nothing was dropped. ${messageOf(error)}`] }));
    };
  }

  const tip = await git.tipOf(branchOf(swarm));
  const landings = new Map(
    (tip ? await stepsBetween(git, repository.commit, tip) : []).map((step) => [step.cardId, step.commit]),
  );
  const removed: Candidate[] = [];
  for (const { id, dropped: mark, ...kinship } of dropped()) {
    const candidate = isOnSwarmsBranch(kinship) && store.commits.wasMerged(id) && store.commits.ofCard(id);
    if (candidate)
      removed.push(await setAside(candidate, worktreeOf(swarm, id, git, home), mark?.was.status !== "done"));
  }
  return (tx) => {
    for (const candidate of removed) tx.write.commits.save({ ...candidate, landed: null, droppedAt: tx.now });
    for (const [id, landed] of landings) {
      const candidate = store.commits.ofCard(id);
      if (candidate?.landed && store.commits.wasMerged(id)) tx.write.commits.save({ ...candidate, landed });
    }
    tx.changeSwarm(endRebuild(store.swarms.get(swarm.id), kept));
  };
}

/** Keeps a card's work as one commit, also if it was followed up. One that was in the middle of that finds it all in its worktree. */
async function setAside(candidate: Candidate, tree: Worktree, isUnderWay: boolean): Promise<Candidate> {
  const { repository: git } = tree;
  const { origin, head, brings } = candidate;
  const message = await git.run(["log", "-1", "--format=%B", head]);
  const whole = origin && !brings && (await makeCommit(git, { tree: `${head}^{tree}`, parents: [origin], message }));
  const kept = whole ? { ...candidate, base: origin, head: whole, origin: null } : candidate;
  await git.run(["update-ref", tree.refFor(CANDIDATE), kept.head]);
  if (isUnderWay && tree.isReady()) await tree.keepFiles("Work that was dropped").then(() => tree.moveTo(kept.head));
  else if (isUnderWay) await git.run(["update-ref", `refs/heads/${tree.branch}`, kept.head]);
  return kept;
}
