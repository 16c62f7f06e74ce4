import { MOST_ROUNDS, type PullRequest } from "../../../board/github";
import type { Call } from "../../../operations/call";
import type { GitHub } from "../client";
import { repoOf } from "../connect";
import { GitHubError } from "../errors";
import { noteEnd, readPull } from "../pull-request/end";
import { amend } from "../pull-request/record";
import { finishRound, isAtRest, isRoundOver } from "./answer";
import { readChecks, type SeenCheck } from "./checks";
import { type Remark, readRemarks } from "./remarks";
import { startRound, whyHeld } from "./round";

/** A round takes all the failures of a commit together, but does not wait longer than this for a slow check. */
export const SLOW_CHECK_MS = 10 * 60_000;

/** Reads a pull request from GitHub, and takes the one step that is due. */
export async function look(before: PullRequest, github: GitHub, call: Call): Promise<void> {
  const { store, clock } = call;
  const repo = repoOf(before.repo);
  const pull = await readPull(before, github);
  if (pull.state !== "open") return noteEnd(before, pull, call);
  const checks = await readChecks(repo, pull.head.sha, github);
  const { remarks, answers, reviews } = await readRemarks(repo, before.number, github);
  const shown = checks.map(({ name, state, url }) => ({ name, state, url }));
  const known = await amend(before, { checks: shown, reviews, draft: pull.draft ?? false, base: pull.base.ref }, call);
  if (isRoundOver(known, store)) return finishRound(known, pull, answers, github, call);
  if (known.round !== null) return;

  const handled = new Set(known.handled);
  const instructions: Remark[] = [];
  // GitHub tells who may push only to a token that may push. Failed checks are handled even if the token may not.
  let unheard: GitHubError | undefined;
  try {
    for (const remark of remarks)
      if (!handled.has(remark.id) && (await github.mayWrite(repo, remark.author))) instructions.push(remark);
  } catch (error) {
    if (!(error instanceof GitHubError && error.reason === "rights")) throw error;
    unheard = error;
  }
  const demands = { failures: failuresIn(checks, handled, clock.now()), remarks: instructions };
  if (demands.failures.length + instructions.length === 0) await amend(known, { held: null }, call);
  else if (known.rounds >= MOST_ROUNDS) await amend(known, { held: whyHeld(known, demands) }, call);
  else if (known.held === null && isAtRest(known.swarmId, store)) await startRound(known, demands, github, call);
  if (unheard) throw unheard;
}

function failuresIn(checks: SeenCheck[], handled: Set<string>, now: number): SeenCheck[] {
  const failures = checks.filter(({ id, state }) => state === "failed" && !handled.has(id));
  const isEarly =
    checks.some(({ state }) => state === "pending") && failures.every(({ endedAt }) => now < endedAt + SLOW_CHECK_MS);
  return isEarly ? [] : failures;
}
