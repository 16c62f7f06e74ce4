import type { Card } from "../../board/card";
import type { Withheld } from "../../board/flag";
import { count, list } from "../../board/words";
import { exitsIn } from "../../checks/tests/exits";
import type { Pin } from "../../checks/tests/withhold";
import type { Git } from "../../workspaces/git/git";
import type { Checker, CheckReport, Tally } from "./checker";
import { quoted } from "./script-report";
import type { TestEvidence } from "./test-evidence";

interface Subject {
  checker: Checker;
  /** It is told what each run shows. */
  evidence: TestEvidence;
  card: Card;
  git: Git;
  /** In the rehearsal, this check said how many tests passed. */
  isCounted: boolean;
  base: string;
  head: string;
}

interface Verdict {
  report: CheckReport;
  /** Tells a worker that failed why the check did not run on its files just as they are. */
  note?: string;
}

/** One check of a card's commit. It takes more runs if the card or one before it has touched the tests, or its base has had none. */
export class CandidateTrial {
  constructor(
    private readonly command: string,
    private readonly subject: Subject,
  ) {}

  async decide(): Promise<Verdict> {
    const { evidence } = this.subject;
    const inherited = await this.pinsOfOthers("harness");
    const own = evidence.harnessPins();
    const pins = [...inherited, ...own];
    const report = await this.onHead("Check", pins);
    if (report.cause === "start" && own.length > 0 && (await this.onBase(inherited)).cause === "start") {
      evidence.isFirstHarness = true;
      return this.decide();
    }
    if (report.error) {
      const changes = [
        own.length > 0 && `It ${evidence.harnessDoubts()}.`,
        inherited.length > 0 && `${keysOf(inherited)} changed how it runs.`,
      ];
      const told = changes.filter(Boolean).join(" ");
      return {
        report,
        note: told && `${told} The check ran without that, which counts only once a person accepts it.`,
      };
    }
    const old = await this.tryOldTests(report, pins);
    if (evidence.breaksOldTests) return { report };
    return (await this.compareWithBase(old, inherited)) ?? (await this.tryLostTests(pins)) ?? { report };
  }

  /** Gives the run that had the tests of the base. */
  private async tryOldTests(report: CheckReport, pins: Pin[]): Promise<CheckReport> {
    const { evidence } = this.subject;
    if (evidence.testPins().length === 0) return report;
    const old = await this.onHead("Check with the tests as they were", [...pins, ...evidence.testPins()]);
    evidence.weigh(this.command, report, old);
    return old.error ? report : old;
  }

  /** The code under test can end its runner, or set its exit code. A check that says nothing of tests is compared only if it may have. */
  private async compareWithBase(report: CheckReport, pins: Pin[]): Promise<Verdict | undefined> {
    const { evidence, card, git, base, head } = this.subject;
    if (card.command !== null || base === head) return undefined;
    const exits = report.tests || report.failing.length > 0 ? undefined : await exitsIn(git, base, head);
    if (exits && !exits.isPossible && report.tests === undefined && !this.subject.isCounted) return undefined;
    const before = await this.onBase(pins);
    if (exits && !before.tests) return void evidence.weighExits(this.command, exits.onLoad);
    if (report.tests || !before.tests) return void evidence.weighAgainstBase(this.command, report, before);
    // Merged, it would let every card after it pass in the same way.
    const error = `${quoted(this.command)} exited with 0 without running its tests. Before this work it reported ${count(before.tests, "test")} passed.`;
    return { report: { ...report, error } };
  }

  /** Tests that an earlier card took away still count, unless they failed before this card too. */
  private async tryLostTests(harness: Pin[]): Promise<Verdict | undefined> {
    const lost = await this.pinsOfOthers("tests");
    if (lost.length === 0) return undefined;
    const [keys, pins] = [keysOf(lost), [...harness, ...lost]];
    const report = await this.onHead(`Check with the tests that ${keys} changed`, pins);
    if (!report.error) {
      // What those cards did may have kept the first run from showing that this one's code tampers with the runner.
      const isPlainPass = report.tests && report.failing.length === 0;
      return isPlainPass ? undefined : this.compareWithBase(report, pins);
    }
    const before = await this.onBase(pins);
    if (before.error) return void this.subject.evidence.weighHidden(this.command, keys, report, before);
    return { report, note: `These are tests that ${keys} removed or changed. They count until a person accepts that.` };
  }

  private async pinsOfOthers(part: Withheld["part"]) {
    const { checker, card, head } = this.subject;
    return (await checker.pinsIn(head, part, [card.id])).filter((pin) => pin.card.id !== card.id);
  }

  private onHead(title: string, pins: Pin[]): Promise<CheckReport> {
    return this.subject.checker.decide({ title, command: this.command, commit: this.subject.head, pins });
  }

  private onBase(pins: Pin[]): Promise<Tally> {
    return this.subject.checker.tallyOf({
      title: "Check without its work",
      command: this.command,
      commit: this.subject.base,
      pins,
    });
  }
}

function keysOf(pins: { card: Card }[]): string {
  return list(pins.map(({ card }) => card.key));
}
