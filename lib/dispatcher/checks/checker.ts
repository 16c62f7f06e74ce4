import { appendFile } from "node:fs/promises";
import { landingOf } from "../../board/candidate";
import type { Card } from "../../board/card";
import type { Withheld } from "../../board/flag";
import { OF_ONE_CARD } from "../../board/profile";
import type { Repository, Swarm } from "../../board/swarm";
import { passedIn } from "../../checks/output/counts";
import { failingNames } from "../../checks/output/failures";
import { type Commands, type TestChange, testChangesOf } from "../../checks/tests/test-changes";
import { type Pin, withhold } from "../../checks/tests/withhold";
import type { CleanCheck } from "../../runners/clean-check";
import type { ScriptResult } from "../../runners/script";
import { checkCommandsOf } from "../../store/checks";
import type { Store } from "../../store/store";
import { withFolder } from "../../system/files";
import { sha256 } from "../../system/ids";
import { type Copy, listCopiesOf, listHoldout } from "../../workspaces/git/copies";
import type { Git } from "../../workspaces/git/git";
import { type ScriptReport, withSecondChance } from "./script-report";

/** Where checks run: in a card's run, or for its swarm as a whole. */
interface CheckSite {
  swarm: Swarm;
  repository: Repository;
  store: Store;
  git: Git;
  /** The file for what a check prints while it has the held-out files. */
  holdoutLog: string;
  /** `screen` gives what of the result may be shown. */
  run(title: string, check: CleanCheck, screen: (result: ScriptResult) => Promise<ScriptResult>): Promise<ScriptReport>;
}

interface Trial {
  /** What the transcript calls it. */
  title: string;
  command: string;
  commit: string;
  pins: Pin[];
}

/** What a check's run says of its tests. */
export interface Tally extends Pick<ScriptReport, "error" | "cause"> {
  /** How many passed, where its runner says. */
  tests: number | undefined;
  failing: string[];
}

export interface CheckReport extends ScriptReport, Tally {
  /** All that it printed, also where that is hidden. Nothing that is read from this may then be quoted. */
  printed: string;
  isHidden: boolean;
}

/** By swarm, terms, command and files. One card's commit is often the next one's base. */
const tallies = new Map<string, Tally>();
const TALLIES_KEPT = 200;

const HELD_OUT = "[It ran with held-out tests, so its output is not shown.]";

/** Runs a swarm's checks on commits: with the held-out files, and without the changes that no person has accepted. */
export class Checker {
  private lists?: Promise<[copies: Copy[], holdout: Copy[]]>;
  private known?: Commands;

  constructor(private readonly site: CheckSite) {}

  /** All that the swarm may run to check a card. */
  private get commands(): Commands {
    const { swarm, store, repository } = this.site;
    const policy = store.policies.get(swarm.policyId);
    this.known ??= {
      commands: [...(policy ? checkCommandsOf(swarm, policy, store) : []), ...(swarm.setup ? [swarm.setup] : [])],
      prefix: repository.prefix,
    };
    return this.known;
  }

  /** The verdict that counts. A worker is told how it fails only as far as that shows without the held-out files. */
  async decide(trial: Trial): Promise<CheckReport> {
    const report = await withSecondChance((isRepeat) => this.run(trial, { isRepeat }));
    const { swarm, holdoutLog } = this.site;
    if (!report.error || swarm.holdout.length === 0 || report.cause === "timeout") return report;
    const open = await this.run({ ...trial, title: `${trial.title}, without the held-out tests` }, { isOpen: true });
    if (open.error && open.cause !== "start") return open;
    const failure = report.error.split(":\n")[0];
    return { ...report, error: `${failure} on the held-out tests. Only the owner can read how, in ${holdoutLog}` };
  }

  /** Runs it once. With `isOpen` it does not get the held-out files. */
  async run(trial: Trial, { isRepeat = false, isOpen = false } = {}): Promise<CheckReport> {
    const { check, key } = await this.prepare(trial, isOpen);
    const { isHidden } = check;
    let printed = "";
    const report = await this.site.run(trial.title, { ...check, isRepeat }, async (result) => {
      if (result.kind === "lost") return result;
      printed = result.output;
      if (isHidden)
        await appendFile(withFolder(this.site.holdoutLog), `── ${trial.title} ──\n${printed}\n`, { mode: 0o600 });
      return isHidden ? { ...result, output: HELD_OUT } : result;
    });
    const tally = {
      error: report.error,
      cause: report.cause,
      tests: passedIn(printed),
      failing: failingNames(printed),
    };
    tallies.delete(key);
    if (report.cause === undefined && !OF_ONE_CARD.test(trial.command)) tallies.set(key, tally);
    for (const oldest of [...tallies.keys()].slice(0, -TALLIES_KEPT)) tallies.delete(oldest);
    return { ...report, ...tally, printed, isHidden };
  }

  /** For a comparison. It is run only if it has not lately been run on the same files. */
  async tallyOf(trial: Trial): Promise<Tally> {
    return tallies.get((await this.prepare(trial, false)).key) ?? this.run(trial);
  }

  /** What a card's work does to the tests, and to how the checks that are in force run. */
  async testChangesOf(base: string, head: string, cardId: string): Promise<TestChange[]> {
    const { git } = this.site;
    const pins = (await this.pinsIn(head, "harness", [cardId])).filter(({ card }) => card.id !== cardId);
    return testChangesOf(
      git,
      base,
      head,
      this.commands,
      await withhold(git, base, { pins, vacant: [] }, this.commands),
    );
  }

  /** What flagged cards have changed in this commit, oldest first. The work of `arriving` is in it, though not yet merged. */
  async pinsIn(commit: string, part: Withheld["part"], arriving: string[] = []): Promise<(Pin & { card: Card })[]> {
    const { store, swarm } = this.site;
    const pins = [];
    for (const card of store.cards.withFlags(swarm.id)) {
      const withheld = card.flags?.flatMap((flag) => (flag.accepted ? [] : (flag.withheld ?? []))) ?? [];
      const paths = withheld.flatMap((file) => (file.part === part ? file.path : []));
      const candidate = paths.length > 0 && store.commits.ofCard(card.id);
      if (!candidate || !(await this.hasWorkOf(card, commit, arriving))) continue;
      const isMerged = candidate.landed !== null && store.commits.wasMerged(card.id);
      pins.push({ card, paths, before: candidate.origin ?? (isMerged ? `${candidate.landed}^` : candidate.base) });
    }
    return pins.sort((one, other) => Number(one.card.status !== "done") - Number(other.card.status !== "done"));
  }

  private async prepare({ command, commit, pins }: Trial, isOpen: boolean) {
    const { swarm, repository, git } = this.site;
    const { prefix } = repository;
    this.lists ??= Promise.all([listCopiesOf(git, prefix, swarm), listHoldout(git, prefix, swarm.holdout)]);
    const [copied, all] = await this.lists;
    const holdout = isOpen ? [] : all;
    const vacant = holdout.flatMap(({ kind, name }) => (kind === "folder" ? [] : name));
    const altered =
      vacant.length + pins.length > 0 ? await withhold(git, commit, { pins, vacant }, this.commands) : commit;
    const copies = [...copied, ...holdout];
    const check = { command, commit: altered, prefix, setup: swarm.setup, copies, isHidden: holdout.length > 0 };
    return { check, key: sha256(JSON.stringify([swarm.id, swarm.setup, copies, command, await git.treeOf(altered)])) };
  }

  /** A child's work goes on as part of its parent's. */
  private async hasWorkOf({ id, parentId, role }: Card, commit: string, arriving: string[]): Promise<boolean> {
    const { store, git } = this.site;
    const candidate = store.commits.ofCard(id);
    // One that is being followed up has its earlier work in its base.
    const landed = landingOf(candidate);
    if (arriving.includes(id) || (landed && (await git.contains(commit, landed)))) return true;
    return (
      parentId !== null &&
      role === null &&
      store.commits.wasMerged(id) &&
      this.hasWorkOf(store.cards.get(parentId), commit, arriving)
    );
  }
}
