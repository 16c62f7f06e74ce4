import type { Policy } from "../../board/profile";
import { messageOf } from "../../board/refusal";
import type { Rehearsed } from "../../board/rehearsal";
import type { Repository, Swarm } from "../../board/swarm";
import { firstLine } from "../../board/words";
import { causeFirst } from "../../checks/output/cause-first";
import type { RehearsalItem } from "../../plan/rehearsal";
import { found } from "../../store/found";
import type { Checker, CheckReport } from "./checker";
import { quoted, withSecondChance } from "./script-report";
import { type CheckServices, withStandIn } from "./stand-in";

interface Stage {
  swarm: Swarm;
  repository: Repository;
  policy: Policy;
}

interface Services extends CheckServices {
  signal: AbortSignal;
  /** Does the work, and gives the most memory that the processes with this id were seen to take. */
  weigh<Result>(id: string, work: () => Promise<Result>): Promise<[Result, number]>;
}

const SUBJECTS = { setup: "The setup", plan: "The plan's check", cards: "The check" };
/** A clean checkout is set up for whatever runs in it. */
const NOTHING = "true";

/** Tries each on the base, in a clean checkout that the swarm's first check then finds ready. It stops at a failed setup. */
export async function rehearse(items: RehearsalItem[], stage: Stage, services: Services): Promise<Rehearsed[]> {
  const results: Rehearsed[] = [];
  for (const item of items) {
    const { command, role, users } = item;
    const user = found(users[0], "card that runs", command);
    const taken = { seconds: 0, peakBytes: 0 };
    const report = await withStandIn({ ...stage, ...user }, services, (checker, id) =>
      tryOut(item, stage, async (...how) => {
        const start = services.clock.now();
        const [result, peakBytes] = await services.weigh(id, () => checker.run(...how));
        Object.assign(taken, { seconds: (services.clock.now() - start) / 1000, peakBytes });
        return result;
      }),
    ).catch((cause): Partial<CheckReport> => {
      if (services.signal.aborted) throw cause;
      return { error: `${quoted(command)} could not be run. ${messageOf(cause)}`, cause: "start" };
    });
    // Cards may be there to make their check pass, so only one that cannot even start is a fault.
    const holds =
      report.error !== undefined && (role !== "cards" || report.cause === "start" || report.cause === "setup");
    const told = report.error && report.log ? `${firstLine(report.error)}\n${causeFirst(report.log)}` : report.error;
    const error = told?.replace(role === "setup" ? /^.*? because the setup / : /^/, "");
    results.push({
      command,
      role,
      passed: !error,
      ...taken,
      tests: report.tests,
      error: error ? `${SUBJECTS[role]} ${error}` : null,
      holds,
    });
    if (holds && role === "setup") break;
  }
  return results;
}

/** Held-out tests may well be about the work to come, so they are brought in only if the check fails without them. */
async function tryOut({ command, role }: RehearsalItem, { swarm, repository }: Stage, run: Checker["run"]) {
  const trial = { title: "", command: role === "setup" ? NOTHING : command, commit: repository.commit, pins: [] };
  const once = (isRepeat: boolean) => run(trial, { isRepeat, isOpen: true });
  const report = await (role === "cards" ? once(false) : withSecondChance(once));
  if (!report.error || role === "setup" || swarm.holdout.length === 0) return report;
  const whole = await run(trial);
  return whole.error && whole.cause === report.cause ? report : whole;
}
