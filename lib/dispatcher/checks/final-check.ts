import type { Card } from "../../board/card";
import { isOnSwarmsBranch } from "../../board/fan-out";
import type { StoredFlag } from "../../board/flag";
import { messageOf } from "../../board/refusal";
import { branchOf, type Repository, type Swarm } from "../../board/swarm";
import { briefingFor } from "../../store/briefings";
import { type StandingCheck, standingChecksOf, stands } from "../../store/checks";
import { found } from "../../store/found";
import type { Transaction } from "../../store/transaction";
import { Git } from "../../workspaces/git/git";
import type { Checker } from "./checker";
import { flagFlaky, setFlags } from "./flags";
import { quoted, type ScriptReport } from "./script-report";
import { type CheckServices, withStandIn } from "./stand-in";

type Services = CheckServices & { signal: AbortSignal };

/** What one check says of the finished branch. It has no report if it had passed on that very commit. */
interface FinalFinding {
  check: StandingCheck;
  commit: string;
  report?: ScriptReport;
  /** A sentence on where it began to fail. */
  origin?: string;
  /** It passes only without the tests that these cards took away. */
  removers?: Card[];
}

/** Runs every card's check on the swarm's branch as it now is. */
export async function checkBranch(swarm: Swarm, repository: Repository, services: Services): Promise<FinalFinding[]> {
  const { store } = services;
  const git = Git.of(repository, services);
  const commit = await git.tipOf(branchOf(swarm));
  if (!commit) return [];
  const findings: FinalFinding[] = [];
  const hasLostTests = store.cards
    .withFlags(swarm.id)
    .some(({ flags }) => flags?.some(({ withheld }) => withheld?.length));
  for (const check of standingChecksOf(swarm.id, store)) {
    const isKnown = stands(check, commit, store);
    const run = async (checker: Checker): Promise<Omit<FinalFinding, "check" | "commit">> => {
      const report = isKnown ? undefined : await decideOn(commit, check, checker);
      if (!report?.error) return { report, removers: await tryLostTests(commit, check, checker) };
      return {
        report,
        origin: check.isWaived ? undefined : await findOrigin(check, commit, checker, { git, repository, store }),
      };
    };
    findings.push({
      check,
      commit,
      ...((!isKnown || hasLostTests) && (await withHolder(check, repository, services, run))),
    });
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
  for (const { check, commit, report, origin, removers = [] } of findings) {
    const { command, key, holders } = check;
    const text = ["Its check fails on the finished branch.", origin, report?.error].filter(Boolean).join(" ");
    const isOwn = (flag: StoredFlag) => flag.kind === "broken" && flag.check === key;
    for (const { card } of holders) {
      const accepted = tx.store.cards.get(card.id).flags?.find((flag) => isOwn(flag) && flag.accepted);
      setFlags(tx, card.id, report?.error ? [accepted ?? { kind: "broken", text, check: key }] : [], isOwn);
    }
    for (const { id } of removers) noteLostTests(tx, id, command);
    const last = holders.at(-1);
    if (!last || !report) continue;
    const finding = { kind: "merged" as const, by: command, passed: !report.error, text: report.output, commit };
    tx.addVerification(last.card, { ...finding, runId: last.run.id });
    if (report.firstLog !== undefined) flagFlaky(tx, last.card.id, command, report.firstLog);
  }
}

function noteLostTests(tx: Transaction, cardId: string, command: string): void {
  const note = `With the tests as they were, ${quoted(command)} fails on the finished branch.`;
  const isOwn = ({ kind }: StoredFlag) => kind === "tests_changed";
  const flags = tx.store.cards.get(cardId).flags?.filter(isOwn) ?? [];
  setFlags(
    tx,
    cardId,
    flags.map((flag) => (flag.text.includes(note) ? flag : { ...flag, text: `${flag.text} ${note}` })),
    isOwn,
  );
}

/** Cards that each pass such tests can fail them together, which whoever accepts their removal has to know. */
async function tryLostTests(commit: string, { command }: StandingCheck, checker: Checker): Promise<Card[]> {
  const lost = await checker.pinsIn(commit, "tests");
  if (lost.length === 0) return [];
  const pins = [...(await checker.pinsIn(commit, "harness")), ...lost];
  const { error } = await checker.tallyOf({ title: "Check", command, commit, pins });
  return error ? lost.map(({ card }) => card) : [];
}

async function decideOn(commit: string, { command }: StandingCheck, checker: Checker): Promise<ScriptReport> {
  return checker.decide({ title: "Check", command, commit, pins: await checker.pinsIn(commit, "harness") });
}

/** A check that cannot be run has not passed. */
function withHolder<Found>(
  { command, holders }: StandingCheck,
  repository: Repository,
  services: Services,
  use: (checker: Checker) => Promise<Found>,
): Promise<Found | { report: ScriptReport }> {
  const { store, signal } = services;
  const { card, run, profile } = found(holders.at(-1), "card with the check", command);
  const swarm = store.swarms.get(card.swarmId);
  const policy = found(store.policies.get(run.policyId), "policy", run.policyId);
  const past = { briefing: briefingFor(run, card, swarm, store), handoff: store.handoffs.latestOf(card.id), run };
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
    .find((card) => isOnSwarmsBranch(card) && store.commits.ofCard(card.id)?.landed === commits[bad]);
  return `It first fails with ${culprit ? `the work of "${culprit.key}"` : `the commit ${commits[bad]?.slice(0, 7)}`}.`;
}
