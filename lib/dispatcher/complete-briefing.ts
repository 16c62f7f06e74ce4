import { existsSync } from "node:fs";
import type { Briefing, Input } from "../board/briefing";
import { startOf } from "../board/candidate";
import type { Card } from "../board/card";
import { handoffOf } from "../board/handoff";
import { failuresBefore } from "../store/briefings";
import type { Store } from "../store/store";
import { diffForReviewer } from "../workspaces/git/diff";
import type { Git } from "../workspaces/git/git";
import type { Started } from "./decisions";
import { workBefore } from "./earlier-work";
import { briefJudge } from "./fan-out/judge";
import type { LiveRun } from "./live-run";
import type { RunServices } from "./run-services";

/** Adds what only git and the disk can tell. With nothing to add, it gives back the briefing that the run started with. */
export async function completeBriefing(
  { run, card, swarm, briefing: usual }: Started,
  git: Git | null,
  { store, home, env }: RunServices,
  live: LiveRun,
): Promise<Briefing> {
  const user = () => ({ env, signal: live.signal, run });
  const isReview = run.purpose === "review";
  const briefing = isReview && card.bestOf !== null ? await briefJudge(usual, card, store, user()) : usual;
  const earlierWork = swarm.loose ? await workBefore(card, store, user()) : [];
  const changes = isReview && git ? await changesOf(card, git, store) : [];
  const logs = (briefing.attempts.length > 0 ? failuresBefore(run, store) : [])
    .map(({ id }) => home.run(id).checkLog)
    .map((log) => (existsSync(log) ? { log } : undefined));
  if (earlierWork.length + changes.length === 0 && !logs.some(Boolean)) return briefing;
  return {
    ...briefing,
    inputs: [...briefing.inputs, ...earlierWork].toSpliced(1, 0, ...changes),
    attempts: briefing.attempts.map((attempt, index) => ({ ...attempt, ...logs[index] })),
  };
}

/** A reviewer is given the diff as one more input, which it can read a page at a time. */
async function changesOf(card: Card, git: Git, store: Store): Promise<Input[]> {
  const commits = store.commits.ofCard(card.id);
  if (!commits) return [];
  const text = [commits.leftOut, await diffForReviewer(git, startOf(commits), commits.head)]
    .filter(Boolean)
    .join("\n\n");
  return [{ from: `${card.key} (diff)`, status: "done", ...handoffOf(text) }];
}
