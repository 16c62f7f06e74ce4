import { blankCandidate } from "../../board/candidate";
import type { Card } from "../../board/card";
import { chooseCard, isRetired, passOverCard, promoteCard, withdrawCard } from "../../board/contest";
import { profilesOfCandidates } from "../../board/fan-out";
import { handoffOf } from "../../board/handoff";
import type { Outcome } from "../../board/run";
import { count, firstLine, shorten } from "../../board/words";
import { Git } from "../../workspaces/git/git";
import { worktreeOf } from "../../workspaces/workspace";
import { setFlags } from "../checks/flags";
import { Target } from "../merge-queue/target";
import { EarlyExit, type RunContext } from "../steps/run-context";
import { addMembers, giveUp, objectionToSize, waitForMembers } from "./members";
import { type Finalist, rankFinalists } from "./ranking";

/**
 * Makes the candidates, waits for them, has one chosen, and sees that one merged. It works only from what is on record, so
 * after a crash, a review, a swap or a follow-up it is simply run again.
 */
export async function runContest(context: RunContext): Promise<Outcome> {
  const { swarm, env, job } = context;
  const git = swarm.repository && Git.of(swarm.repository, { env, signal: job.signal, run: job.run });
  try {
    await enterCandidates(git, context);
    return await decide(git, context);
  } catch (error) {
    if (error instanceof EarlyExit) return error.outcome;
    throw error;
  }
}

/** They are all pinned to the commit that the swarm's branch has now. */
async function enterCandidates(git: Git | null, context: RunContext): Promise<void> {
  const { card, swarm, store, record } = context;
  if (!store.cards.childrenOf(card.id).every(isRetired)) return;
  const obstacle = card.byAgent && objectionToSize(profilesOfCandidates(card).length, "candidate", context);
  if (obstacle) throw new EarlyExit(obstacle);
  const start = git && swarm.repository && (await new Target(context, swarm.repository, git).refresh(card.key));
  const entries = profilesOfCandidates(card).map((profile) => {
    return { title: card.title, role: "candidate" as const, item: null, profile, byAgent: card.byAgent };
  });
  await record((tx) => {
    for (const { id } of addMembers(tx, entries, context)) if (start) tx.write.commits.save(blankCandidate(id, start));
  });
}

async function decide(git: Git | null, context: RunContext): Promise<Outcome> {
  const { card, store } = context;
  let outcome: Outcome | undefined;
  while (!outcome) {
    await waitForMembers(context);
    await untilRebuilt(context);
    const members = store.cards.childrenOf(card.id).filter((member) => !isRetired(member));
    const winner = members.find(({ role }) => role === "winner");
    if (!winner) outcome = await choose(members, git, context);
    else if (!(await finishSwap(winner, members, context))) outcome = await advance(winner, members, git, context);
  }
  return outcome;
}

/** With a `review`, the choice is left to that. Gives nothing if it has made one itself. */
async function choose(members: Card[], git: Git | null, { card, store, record }: RunContext) {
  const finalists = await rankFinalists(card.id, git, store);
  const best = finalists[0]?.card;
  if (!best) return giveUp(describeFailures(members));
  if (card.review !== null && card.step === "work")
    return { kind: "handed_off", handoff: handoffOf(describe(finalists)) } satisfies Outcome;
  await record((tx) => tx.changeCard(chooseCard(store.cards.get(best.id))));
  return undefined;
}

/** Sees to the earlier winner, if a person has swapped another in. Returns false if there was nothing to do. */
async function finishSwap(winner: Card, members: Card[], { swarm, store, record, job }: RunContext): Promise<boolean> {
  const { wasMerged } = store.commits;
  const earlier = members.find(({ id, role, dropped }) => role === "runner_up" && (dropped || wasMerged(id)));
  if (!earlier || wasMerged(winner.id)) return false;
  await record((tx) => {
    if (earlier.dropped) return tx.changeCard(passOverCard(earlier, winner, tx.now));
    // Its work could not be taken off the branch, so the swap is off.
    tx.changeCard(passOverCard(winner, earlier, tx.now));
    tx.changeCard(chooseCard(earlier));
  });
  if (!earlier.dropped)
    job.notice(`${earlier.key} stays the winner. ${store.swarms.get(swarm.id).warnings.at(-1) ?? ""}`);
  return true;
}

/** Takes the winner one step towards the branch. One that cannot be merged makes way for the next, unless a review chose it. */
async function advance(winner: Card, members: Card[], git: Git | null, context: RunContext) {
  const { card, store, record } = context;
  const isMerged = store.commits.wasMerged(winner.id);
  if (winner.status === "done" && (isMerged || !git)) return crown(winner, git, context);
  const hasFailed = winner.status !== "done" && !winner.surplus;
  if (hasFailed && (isMerged || card.review !== null || !members.some(isFinalist))) {
    const advice = "Retry that, or approve another candidate.";
    return giveUp(`Its winner, ${winner.key}, is ${winner.status}. ${advice} ${winner.detail ?? ""}`);
  }
  await record((tx) => {
    const current = store.cards.get(winner.id);
    tx.changeCard(hasFailed ? withdrawCard(current) : promoteCard(current, git !== null, tx.now));
  });
  return undefined;
}

function isFinalist({ role, status }: Card): boolean {
  return role === "candidate" && status === "done";
}

/** In a swap, the earlier winner's commits must be off the branch before the next one's go on. */
async function untilRebuilt({ swarm, store, job, live }: RunContext): Promise<void> {
  const isRebuilt = () => !store.swarms.get(swarm.id).rebuilding;
  if (!isRebuilt())
    await job.whileWaiting(
      "merge_queue",
      "Waiting for the branch to be rebuilt",
      live.changed.until(isRebuilt, job.signal),
    );
  job.signal.throwIfAborted();
}

/** The others keep their commits, and give up their worktrees. */
async function crown(
  winner: Card,
  git: Git | null,
  { card, swarm, store, record, job, home }: RunContext,
): Promise<Outcome> {
  const losers = () => store.cards.childrenOf(card.id).filter(({ id }) => id !== winner.id);
  const passedOver = losers().filter(isFinalist);
  const below = (id: string): Card[] => store.cards.childrenOf(id).flatMap((child) => [child, ...below(child.id)]);
  await record((tx) => {
    for (const loser of losers().filter(isFinalist)) tx.changeCard(passOverCard(loser, winner, tx.now));
    // What a loser's children did is not on the branch. Its own flags, which cover their work, come back with it in a swap.
    for (const { id } of losers().flatMap((loser) => below(loser.id))) setFlags(tx, id, [], () => true);
  });
  for (const { id, key } of passedOver)
    if (git)
      await worktreeOf(swarm, id, git, home)
        .removeFiles()
        .catch((error) => job.notice(`The worktree of ${key} could not be removed: ${error.message}`));
  return { kind: "handed_off", handoff: store.handoffs.latestOf(winner.id) ?? handoffOf(""), merged: true };
}

function describe(finalists: Finalist[]): string {
  const lines = finalists.map(
    ({ card: { key, profile }, isFlagged }) =>
      `- ${key}${profile ? ` (${profile})` : ""}${isFlagged ? ", flagged" : ""}`,
  );
  const advice = "Approve the one that is to win. Approving this card takes the first.";
  return [`${count(finalists.length, "candidate")} passed. ${advice}`, ...lines].join("\n");
}

function describeFailures(members: Card[]): string {
  const lines = members.map(({ key, detail, status }) => `${key}: ${shorten(firstLine(detail ?? status), 300)}`);
  return [
    `None of its ${count(members.length, "candidate")} passed. Retry this card to run them again.`,
    ...lines,
  ].join("\n");
}
