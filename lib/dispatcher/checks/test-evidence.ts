import type { StoredFlag, Withheld } from "../../board/flag";
import { count, list } from "../../board/words";
import { lacksOnlyNewTests } from "../../checks/output/causes";
import { noLongerPassing } from "../../checks/output/passed";
import type { TestChange } from "../../checks/tests/test-changes";
import type { Pin } from "../../checks/tests/withhold";
import type { CheckReport, Tally } from "./checker";
import { quoted } from "./script-report";

/** What a card did to the tests and their harness, and what running the old tests has shown of that. */
export class TestEvidence {
  /** A sentence for each check that fails with the old tests, and for each that now passes fewer. */
  private readonly failures: string[] = [];
  private readonly losses: string[] = [];
  /** The same for what its other files do to a check. */
  private readonly tamperings: string[] = [];
  private isCounted = false;
  private isTried = false;
  /** The card wrote a check that could not run before, so there is no earlier one to hold it to. */
  isFirstHarness = false;

  constructor(
    private readonly changes: TestChange[],
    private readonly base: string,
  ) {}

  get breaksOldTests(): boolean {
    return this.failures.length > 0;
  }

  harnessPins(): Pin[] {
    return this.isFirstHarness ? [] : this.pinsOf(this.of("harness"));
  }

  /** Takes its new tests away too, since one of them may be what keeps the others from failing. */
  testPins(): Pin[] {
    return this.pinsOf(this.of("tests").filter(({ isAskedFor }) => !isAskedFor));
  }

  /** Compares a check's run with the card's tests, which passed, and its run with the old ones. */
  weigh(command: string, own: CheckReport, old: CheckReport): void {
    const added = this.changes.flatMap(({ path, isNew }) => (isNew ? path : []));
    if (old.error && lacksOnlyNewTests(old.printed, added)) return;
    this.isTried = true;
    if (old.error) {
      const which = old.failing.length > 0 ? `: ${named(old.failing, old)}` : "";
      return void this.failures.push(`With the tests as they were, ${quoted(command)} fails${which}.`);
    }
    const [now = 0, before] = [own.tests, old.tests];
    this.isCounted ||= before !== undefined;
    // New tests can make up the count of those that no longer run.
    const lost = noLongerPassing(old.printed, own.printed);
    if (before !== undefined && now < before)
      this.losses.push(`With its tests ${quoted(command)} reports ${now} passed, and with the old ones ${before}.`);
    else if (lost.length > 0) this.losses.push(`With its tests ${quoted(command)} no longer runs ${named(lost, own)}.`);
  }

  /** Compares two failed runs without what earlier cards added to the tests: with this card's work, and without. */
  weighHidden(command: string, keys: string, own: CheckReport, base: Tally): void {
    const hidden = newlyFailing(own, base);
    if (hidden.length === 0) return;
    this.tamperings.push(
      `Without what ${keys} did to the tests, its code fails ${named(hidden, own)} in ${quoted(command)}.`,
    );
  }

  /** Compares a check's run with the card's code, which passed, and its run on the base. The tests were the same. */
  weighAgainstBase(command: string, own: CheckReport, base: Tally): void {
    const failing = base.error ? own.failing : newlyFailing(own, base);
    const [now = 0, before = 0] = [own.tests, base.tests];
    if (failing.length > 0)
      this.tamperings.push(
        `With its code ${quoted(command)} exits with 0, although it reports that ${named(failing, own)} failed.`,
      );
    else if (now < before)
      this.tamperings.push(
        `With its code the same tests of ${quoted(command)} report ${now} passed, and without it ${before}.`,
      );
  }

  /** For a check whose runner gives no count, so that its running to the end cannot be seen. */
  weighExits(command: string, files: string[]): void {
    if (files.length > 0)
      this.tamperings.push(
        `It adds a line to ${list(files, 5)} that ends any program which loads it, and so can make ${quoted(command)} pass.`,
      );
  }

  /** Finishes a sentence that begins "It …". */
  harnessDoubts(): string {
    return doubtsIn(this.of("harness"));
  }

  flag(): StoredFlag | undefined {
    const { failures, losses, tamperings } = this;
    const isRefuted = failures.length + losses.length > 0;
    const tests = this.of("tests");
    const doubted = tests.filter(({ doubt, isMove }) => doubt && (isRefuted || !isMove || !this.isCounted));
    const harness = this.of("harness");
    if (!isRefuted && doubted.length + harness.length + tamperings.length === 0) return undefined;
    const suspects = isRefuted && doubted.length === 0 ? tests : doubted;
    // Old tests that it rewrote to suit its code cannot be asked of the cards after it. An addition that makes them
    // pass is another matter, since it may hide those cards' failures too.
    const isRewrite = failures.length > 0 && doubted.length > 0;
    const withheld: Withheld[] = [...(this.isFirstHarness ? [] : harness), ...(isRewrite ? [] : suspects)];
    const sentences = [
      harness.length > 0 && `It changed how the checks run: it ${doubtsIn(harness)}.`,
      doubted.length > 0 && `It ${doubtsIn(doubted)}.`,
      suspects !== doubted &&
        `It added to the tests in ${list(
          suspects.map(({ path }) => path),
          10,
        )}.`,
      ...failures,
      ...losses,
      ...new Set(tamperings),
      this.isTried && !isRefuted && doubted.length > 0 && "The tests as they were pass with its code.",
      withheld.length > 0 && "Until this is accepted, the swarm's checks use what was there before.",
    ];
    const text = sentences.filter(Boolean).join(" ");
    return { kind: "tests_changed", text, withheld: withheld.map(({ path, part }) => ({ path, part })) };
  }

  private of(part: Withheld["part"]): TestChange[] {
    return this.changes.filter((change) => change.part === part);
  }

  private pinsOf(changes: TestChange[]): Pin[] {
    return changes.length > 0 ? [{ before: this.base, paths: changes.map(({ path }) => path) }] : [];
  }
}

function newlyFailing(own: CheckReport, base: Tally): string[] {
  const known = new Set(base.failing);
  return own.failing.filter((name) => !known.has(name));
}

function named(tests: string[], { isHidden }: CheckReport): string {
  if (isHidden) return count(tests.length, "test");
  return list(
    tests.map((name) => `"${name}"`),
    5,
  );
}

function doubtsIn(changes: TestChange[]): string {
  return list(
    changes.flatMap(({ doubt }) => doubt ?? []),
    10,
  );
}
