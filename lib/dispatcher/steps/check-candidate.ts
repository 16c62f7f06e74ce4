import type { StoredFlag } from "../../board/flag";
import type { Handoff } from "../../board/handoff";
import { canWrite } from "../../board/profile";
import { list, shorten } from "../../board/words";
import { testChangesOf } from "../../checks/tests/test-changes";
import { checksOf } from "../../store/checks";
import type { Checker, Trial } from "../checks/checker";
import { setFlags } from "../checks/flags";
import type { ScriptReport } from "../checks/script-report";
import { TestEvidence } from "../checks/test-evidence";
import type { CardBranch } from "./branch";
import type { RunContext } from "./run-context";
import { checkerFor, judgeCheck } from "./verify";

const TO_INCLUDE = "If the check needs such a file, add it with `git add -f`.";
const NO_CHANGE = "Its worker changed no file, and handed on no data or artifact, so its check says nothing of it.";

/** Holds a card's commit to its checks, in a form that its worker could not weaken, and flags what is in doubt. */
export async function checkCandidate(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<void> {
  const { card, job, store } = context;
  const { base, head, unchecked } = branch.candidate;
  const git = branch.tree.repository;
  const checks = unchecked ? [] : checksOf(job.run, store);
  const checker = await checkerFor(branch, handoff, context);
  // The owner wrote the card's own command, and so whatever it does to the tests.
  const isSuspect = card.command === null && base !== head;
  const evidence = new TestEvidence(isSuspect ? await testChangesOf(git, base, head, checker.commands) : [], base);

  for (const { command } of checks) {
    const { report, note } = await decide(command, { checker, evidence, branch, context });
    const { leftOut } = branch.candidate;
    const differences = leftOut && `It ran on a clean checkout. ${shorten(leftOut, 500)} ${TO_INCLUDE}`;
    await judgeCheck({ kind: "check", command, report, after: [note, differences] }, context);
  }

  const { profile } = job.run;
  const isEmpty = base === head && handoff.data === null && handoff.artifacts.length === 0;
  const isIdle = isEmpty && checks.length > 0 && (canWrite(profile) || profile.kind === "external");
  const flags: StoredFlag[] = [
    ...[evidence.flag() ?? []].flat(),
    ...(isIdle ? [{ kind: "no_change" as const, text: NO_CHANGE }] : []),
  ];
  if (flags.length > 0 || card.flags !== null)
    await context.record((tx) => setFlags(tx, card.id, flags, ({ kind }) => kind !== "flaky"));
}

interface Setting {
  checker: Checker;
  evidence: TestEvidence;
  branch: CardBranch;
  context: RunContext;
}

/** `note` tells a worker that failed why the check did not run on its files just as they are. */
async function decide(command: string, setting: Setting): Promise<{ report: ScriptReport; note?: string }> {
  const { checker, evidence, branch, context } = setting;
  const { base, head: commit } = branch.candidate;
  const pinsOf = async (part: "tests" | "harness") =>
    (await checker.pinsIn(commit, part, [context.card.id])).filter(({ card }) => card.id !== context.card.id);
  const inherited = await pinsOf("harness");
  const trial: Trial = { title: "Check", command, commit, pins: [...inherited, ...evidence.harnessPins()] };
  const report = await checker.decide(trial);

  if (report.cause === "start" && evidence.harnessPins().length > 0) {
    const before = await checker.run({ title: "Check the base", command, commit: base, pins: inherited });
    evidence.isFirstHarness = before.cause === "start";
    if (evidence.isFirstHarness) return decide(command, setting);
  }
  if (report.error) {
    const own = evidence.harnessPins().length > 0 && `It ${evidence.harnessDoubts()}.`;
    const others = inherited.length > 0 && `${list(inherited.map(({ card }) => card.key))} changed how it runs.`;
    const changes = [own, others].filter(Boolean).join(" ");
    return {
      report,
      note: changes && `${changes} The check ran without that, which counts only once a person accepts it.`,
    };
  }

  if (evidence.testPins().length > 0) {
    const title = "Check with the tests as they were";
    evidence.weigh(
      command,
      report,
      await checker.decide({ ...trial, title, pins: [...trial.pins, ...evidence.testPins()] }),
    );
  }
  const lost = evidence.breaksOldTests ? [] : await pinsOf("tests");
  if (lost.length === 0) return { report };
  const keys = list(lost.map(({ card }) => card.key));
  const withLost = { ...trial, title: `Check with the tests that ${keys} changed`, pins: [...trial.pins, ...lost] };
  const again = await checker.decide(withLost);
  // Tests that failed before this card are not its fault.
  if (!again.error || (await checker.run({ ...withLost, title: "Check the base with those", commit: base })).error)
    return { report };
  return {
    report: again,
    note: `These are tests that ${keys} removed or changed. They count until a person accepts that.`,
  };
}
