import { type Candidate, isUnmergedFollowUp } from "../../board/candidate";
import type { Card } from "../../board/card";
import { isOnSwarmsBranch } from "../../board/fan-out";
import { messageOf } from "../../board/refusal";
import { branchOf, endRebuild, type Repository, type Swarm } from "../../board/swarm";
import { markDropped, restoreDropped } from "../../operations/drop/handlers";
import { planDrop } from "../../operations/drop/plan-drop";
import { historyOf, type Place } from "../../operations/drop/swarm-history";
import type { Work } from "../../store/group-commit";
import type { Store } from "../../store/store";
import type { Home } from "../../system/home";
import type { Signal } from "../../system/signal";
import { replaceBranch } from "../../workspaces/git/branches";
import { makeCommit } from "../../workspaces/git/commits";
import { Git } from "../../workspaces/git/git";
import { replay, stepsBetween } from "../../workspaces/git/history";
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
  const place = { swarm, repository, git, store };
  const rebuiltAt = store.events.ofType("swarm.rebuilt", swarm.id)[0]?.id ?? 0;
  const isPending = ({ id }: Card) => (store.events.ofType("card.dropped", swarm.id, id)[0]?.id ?? 0) > rebuiltAt;
  let kept: string | undefined;
  try {
    for (let isDone = false; !isDone; ) {
      // One that is stopped in the merge queue may still land.
      const stopping = dropped();
      await changed.until(() => stopping.every(({ id }) => !store.runs.liveOfCard(id)), signal);
      signal.throwIfAborted();
      const plan = await planDrop(undefined, place);
      const { move } = plan;
      const named = stopping.find(isPending)?.dropped?.with ?? "";
      if (plan.casualties.length > 0) await services.commit((tx) => markDropped(tx, plan, named));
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
      restoreDropped(tx, swarm.id, isPending);
      const now = store.swarms.get(swarm.id);
      tx.changeSwarm(endRebuild({ ...now, warnings: [...now.warnings, `Nothing was dropped. ${messageOf(error)}`] }));
    };
  }

  const tip = await git.tipOf(branchOf(swarm));
  const landings = new Map(
    (tip ? await stepsBetween(git, repository.commit, tip) : []).map((step) => [step.cardId, step.commit]),
  );
  const removed: Candidate[] = [];
  for (const { id, step, dropped: mark, ...kinship } of dropped()) {
    const candidate = isOnSwarmsBranch(kinship) && store.commits.wasMerged(id) && store.commits.ofCard(id);
    if (!candidate) continue;
    const whole = await asNewCommit(await asOneCommit(candidate, place), place);
    await setAside(whole, worktreeOf(swarm, id, git, home), mark?.was.status !== "done" || step !== "merge");
    removed.push(whole);
  }
  return (tx) => {
    for (const candidate of removed) tx.write.commits.save({ ...candidate, landed: null, droppedAt: tx.now });
    for (const [id, landed] of landings) {
      const candidate = store.commits.ofCard(id);
      if (candidate && store.commits.wasMerged(id) && !isUnmergedFollowUp(candidate))
        tx.write.commits.save({ ...candidate, landed });
    }
    tx.changeSwarm(endRebuild(store.swarms.get(swarm.id), kept));
  };
}

/**
 * A merge of commits that others added to it keeps the old commit among the branch's ancestors, where it would pass for
 * merged. Its time makes this another commit even within the same second.
 */
async function asNewCommit(candidate: Candidate, { git }: Place): Promise<Candidate> {
  const { base, head, brings } = candidate;
  if (head === base || brings) return candidate;
  const [time, ...lines] = (await git.run(["log", "-1", "--format=%ct%n%B", head])).split("\n");
  const env = { GIT_COMMITTER_DATE: `@${Number(time) + 1} +0000` };
  const commit = { tree: `${head}^{tree}`, parents: [base], message: lines.join("\n"), env };
  return { ...candidate, head: await makeCommit(git, commit) };
}

/**
 * Joins the commits of a card that was followed up. Its `origin` serves only if they do not apply by themselves, because
 * measured from there, its change takes in what later cards did to the same lines.
 */
async function asOneCommit(candidate: Candidate, place: Place): Promise<Candidate> {
  const { git } = place;
  const { cardId, origin, base, head, brings } = candidate;
  if (!origin || brings) return candidate;
  const message = await git.run(["log", "-1", "--format=%B", head]);
  const own = (await historyOf(base, place)).filter((step) => step.cardId === cardId);
  const first = own[0]?.base ?? origin;
  const alone = await replay(git, first, [...own, { commit: head, base, cardId, message, author: {} }], new Map());
  const [from, to] = typeof alone === "string" ? [first, alone] : [origin, head];
  const whole = await makeCommit(git, { tree: `${to}^{tree}`, parents: [from], message });
  return { ...candidate, base: from, head: whole, origin: null };
}

/** A card whose follow-up was not merged finds all its work in its worktree. */
async function setAside({ head }: Candidate, tree: Worktree, isUnderWay: boolean): Promise<void> {
  const { repository: git } = tree;
  await git.run(["update-ref", tree.refFor(CANDIDATE), head]);
  if (isUnderWay && tree.isReady()) await tree.keepFiles("Work that was dropped").then(() => tree.moveTo(head));
  else if (isUnderWay) await git.run(["update-ref", `refs/heads/${tree.branch}`, head]);
}
