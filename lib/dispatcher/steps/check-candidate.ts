import { startOf } from "../../board/candidate";
import { holdsMerge, type StoredFlag } from "../../board/flag";
import type { Handoff } from "../../board/handoff";
import { canWrite } from "../../board/profile";
import { shorten } from "../../board/words";
import { scanChange } from "../../checks/scan/scan";
import { checksOf } from "../../store/checks";
import { CandidateTrial } from "../checks/candidate-trial";
import { setFlags } from "../checks/flags";
import { TestEvidence } from "../checks/test-evidence";
import type { CardBranch } from "./branch";
import type { RunContext } from "./run-context";
import { checkerFor, judgeCheck } from "./verify";

const TO_INCLUDE = "If the check needs such a file, add it with `git add -f`.";
const IN_HISTORY =
  "This is gone from the files, but is in the card's earlier commit. To be rid of it, drop the card and retry it.";
const NO_CHANGE = "Its worker changed no file, and handed on no data or artifact, so its check says nothing of it.";

/** Holds a card's commit to its checks, in a form that its worker could not weaken, and flags what is in doubt. */
export async function checkCandidate(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<void> {
  const { card, swarm, job, store } = context;
  const { head, unchecked } = branch.candidate;
  const base = startOf(branch.candidate);
  const git = branch.tree.repository;
  const checks = unchecked ? [] : checksOf(job.run, store);
  const checker = await checkerFor(branch, handoff, context);
  // The owner wrote the card's own command, and so whatever it does to the tests.
  const isSuspect = card.command === null && base !== head;
  const evidence = new TestEvidence(isSuspect ? await checker.testChangesOf(base, head, card.id) : [], base);

  for (const { command } of checks) {
    const isCounted = swarm.rehearsal?.results.some((each) => each.command === command && each.tests) ?? false;
    const { report, note } = await new CandidateTrial(command, {
      checker,
      evidence,
      card,
      git,
      isCounted,
      base,
      head,
    }).decide();
    const { leftOut } = branch.candidate;
    const differences = leftOut && `It ran on a clean checkout. ${shorten(leftOut, 500)} ${TO_INCLUDE}`;
    await judgeCheck({ kind: "check", command, report, after: [note, differences] }, context);
  }

  const { profile } = job.run;
  const isEmpty = branch.candidate.base === head && handoff.data === null && handoff.artifacts.length === 0;
  const isIdle = isEmpty && checks.length > 0 && (canWrite(profile) || profile.kind === "external");
  const flags: StoredFlag[] = [
    ...[evidence.flag() ?? []].flat(),
    ...(isIdle ? [{ kind: "no_change" as const, text: NO_CHANGE }] : []),
    ...(base === head ? [] : await scanChange(git, base, head)),
  ];
  const isReplaced = ({ kind }: StoredFlag) => kind !== "flaky" && kind !== "outdated";
  if (flags.length > 0 || card.flags !== null)
    await context.record((tx) => setFlags(tx, card.id, afterEarlierWork(flags, context), isReplaced));
}

/**
 * Where it follows up work that is merged, what a person accepted stays accepted. A doubt that it has mended holds until
 * the mend is on the branch, and a credential stays in the history even then.
 */
function afterEarlierWork(flags: StoredFlag[], { card, store }: RunContext): StoredFlag[] {
  const earlier = store.commits.wasMerged(card.id) ? (store.cards.get(card.id).flags ?? []) : [];
  const kept = flags.map((flag) => earlier.find(({ text, accepted }) => accepted && text === flag.text) ?? flag);
  const gone = earlier.filter(
    (flag) => holdsMerge(flag) && !kept.some((each) => holdsMerge(each) && each.kind === flag.kind),
  );
  const inHistory = (text: string) => (text.startsWith(IN_HISTORY) ? text : `${IN_HISTORY} ${text}`);
  return [
    ...kept,
    ...gone.map((flag) =>
      flag.kind === "secret" ? { ...flag, text: inHistory(flag.text) } : { ...flag, mended: true as const },
    ),
  ];
}
