import { profileFor } from "../../board/profile";
import { messageOf } from "../../board/refusal";
import { branchOf, type Repository, type Swarm } from "../../board/swarm";
import { briefingFor } from "../../store/briefings";
import { hasPassed, type StandingCheck, standingChecksOf } from "../../store/checks";
import { found } from "../../store/found";
import type { Transaction } from "../../store/transaction";
import { Git } from "../../workspaces/git/git";
import type { Checker } from "./checker";
import { flagFlaky, setFlags } from "./flags";
import { quoted, type ScriptReport } from "./script-report";
import { type CheckServices, withStandIn } from "./stand-in";

type Services = CheckServices & { signal: AbortSignal };

/** What one check says of the finished branch. It has no report if it had passed on that very commit. */
export interface FinalFinding {
  check: StandingCheck;
  commit: string;
  report?: ScriptReport;
  /** A sentence on where it began to fail. */
  origin?: string;
}

/** Runs every card's check on the swarm's branch as it now is. */
export async function checkBranch(swarm: Swarm, repository: Repository, services: Services): Promise<FinalFinding[]> {
  const { store } = services;
  const git = Git.of(repository, services);
  const commit = await git.tipOf(branchOf(swarm));
  if (!commit) return [];
  const findings: FinalFinding[] = [];
  for (const check of standingChecksOf(swarm.id, store)) {
    const isKnown = check.holders.some(({ card }) => hasPassed(card.id, check, commit, store));
    const run = async (checker: Checker) => {
      const report = await decideOn(commit, check, checker);
      return { report, origin: report.error && (await findOrigin(check, commit, checker, { git, repository, store })) };
    };
    findings.push({ check, commit, ...(!isKnown && (await withHolder(check, repository, services, run))) });
  }
  return findings;
}

/** Runs one of them on another commit, such as that which a merge would make. */
export async function checkCommit(check: StandingCheck, commit: string, repository: Repository, services: Services) {
  const run = async (checker: Checker) => ({ report: await decideOn(commit, check, checker) });
  return (await withHolder(check, repository, services, run)).report.error;
}

/** Flags the cards whose check is broken, and clears those whose check has been mended. */
export function recordFindings(tx: Transaction, findings: FinalFinding[]): void {
  for (const { check, commit, report, origin } of findings) {
    const { command, holders } = check;
    const text = ["Its check fails on the finished branch.", origin, report?.error].filter(Boolean).join(" ");
    const flags = report?.error ? [{ kind: "broken" as const, text, check: command }] : [];
    for (const { card } of holders)
      setFlags(tx, card.id, flags, (flag) => flag.kind === "broken" && flag.check === command);
    const last = holders.at(-1);
    if (!last || !report) continue;
    const finding = { kind: "merged" as const, by: command, passed: !report.error, text: report.output, commit };
    tx.addVerification(last.card, { ...finding, runId: last.run.id });
    if (report.firstLog !== undefined) flagFlaky(tx, last.card.id, command, report.firstLog);
  }
}

async function decideOn(commit: string, { command }: StandingCheck, checker: Checker): Promise<ScriptReport> {
  return checker.decide({ title: "Check", command, commit, pins: await checker.pinsIn(commit, "harness") });
}

/** A check that cannot be run has not passed. */
function withHolder<Found extends { report: ScriptReport }>(
  { command, holders }: StandingCheck,
  repository: Repository,
  services: Services,
  use: (checker: Checker) => Promise<Found>,
): Promise<Found | { report: ScriptReport }> {
  const { store, signal } = services;
  const { card, run } = found(holders.at(-1), "card with the check", command);
  const swarm = store.swarms.get(card.swarmId);
  const policy = found(store.policies.get(run.policyId), "policy", run.policyId);
  const past = { briefing: briefingFor(run, card, swarm, store), handoff: store.handoffs.latestOf(card.id), run };
  const profile = profileFor(card, policy) ?? run.profile;
  return withStandIn({ swarm, repository, policy, card, profile, past }, services, use).catch((cause) => {
    if (signal.aborted) throw cause;
    return { report: { log: "", output: "", error: `${quoted(command)} could not be run. ${messageOf(cause)}` } };
  });
}

/** Bisects the commits since the check last passed. */
async function findOrigin(
  { command, holders }: StandingCheck,
  tip: string,
  checker: Checker,
  { git, repository, store }: { git: Git; repository: Repository; store: CheckServices["store"] },
): Promise<string | undefined> {
  const history = await git.run(["rev-list", "--first-parent", "--reverse", `${repository.commit}..${tip}`]);
  const commits = [repository.commit, ...history.split("\n").filter(Boolean)];
  const passes = holders
    .flatMap(({ card }) => store.verifications.ofCard(card.id))
    .filter((each) => each.passed && each.by === command);
  const landings = holders.map(({ card }) => store.commits.ofCard(store.cards.rootOf(card).id)?.landed);
  const known = new Set([...passes.map(({ commit }) => commit), ...landings]);
  const fails = async (commit: string) =>
    (await checker.run({ title: "Check", command, commit, pins: await checker.pinsIn(commit, "harness") })).error !==
    undefined;
  let [good, bad] = [commits.slice(0, -1).findLastIndex((commit) => known.has(commit)), commits.length - 1];
  if (good < 0) return undefined;
  if (await fails(commits[good] ?? tip))
    return "Here it fails even where it once passed, so the cause may lie outside the repository.";
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (await fails(commits[middle] ?? tip)) bad = middle;
    else good = middle;
  }
  const culprit = store.cards
    .ofSwarm(holders[0]?.card.swarmId ?? "")
    .find(({ id, parentId }) => parentId === null && store.commits.ofCard(id)?.landed === commits[bad]);
  return `It first fails with ${culprit ? `the work of "${culprit.key}"` : `the commit ${commits[bad]?.slice(0, 7)}`}.`;
}
