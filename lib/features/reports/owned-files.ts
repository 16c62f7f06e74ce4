import { fansOut, isContestant } from "../../board/fan-out";
import { isPattern, splitGlobs } from "../../board/globs";
import { groupBy } from "../../board/lists";
import { overlap } from "../../board/owns";
import type { PastCard } from "./history";
import { Cover, type Interval } from "./intervals";
import { waitingTime } from "./run-time";

/** The cards that own just the same files. */
interface Owners {
  owns: string[];
  working: Interval[];
}

/**
 * Works out when another card was at work on a card's files. The scheduler looks at a queued card's files only once a
 * worker is free for it, so its own record misses the time in which both held the card.
 */
export class OwnedFiles {
  /** By the fixed start of each pattern, and by every folder above that, so that not all pairs need comparing. */
  private readonly at: Map<string, { owners: Owners }[]>;
  private readonly below: Map<string, { owners: Owners }[]>;
  private readonly known = new Map<string, Cover>();

  constructor(cards: PastCard[]) {
    const groups = groupBy(
      cards.filter((card) => card.owns !== null && !fansOut(card)),
      ({ owns }) => JSON.stringify(owns),
    );
    const entries = [...groups.values()].flatMap((its) => {
      const owners = { owns: its[0]?.owns ?? [], working: its.flatMap(workingTime) };
      return owners.owns.flatMap(splitGlobs).map((pattern) => ({ owners, stems: stemsOf(pattern) }));
    });
    this.at = groupBy(entries, ({ stems }) => stems.at(-1) ?? "");
    this.below = groupBy(
      entries.flatMap(({ owners, stems }) => stems.map((stem) => ({ owners, stem }))),
      ({ stem }) => stem,
    );
  }

  /** Candidates share their files with one another, so for them the scheduler's record has to do. */
  takenFrom(card: PastCard): Cover {
    const owns = fansOut(card) || isContestant(card) ? null : card.owns;
    const name = JSON.stringify(owns);
    const cover = this.known.get(name) ?? new Cover(this.rivalsFor(owns ?? []).flatMap(({ working }) => working));
    this.known.set(name, cover);
    return cover;
  }

  private rivalsFor(owns: string[]): Owners[] {
    const near = owns
      .flatMap(splitGlobs)
      .map(stemsOf)
      .flatMap((stems) => [this.below.get(stems.at(-1) ?? ""), ...stems.map((stem) => this.at.get(stem))])
      .flatMap((entries = []) => entries.map(({ owners }) => owners));
    return [...new Set(near)].filter((other) => overlap(owns, other.owns));
  }
}

/** A run that waits for other cards may have let its files go. If it has not, the scheduler's record says so. */
function workingTime({ runs }: PastCard): Interval[] {
  return runs.flatMap((run) => {
    const idle = [...waitingTime(run)].flatMap(([cause, { intervals }]) =>
      ["children", "message", "slot"].includes(cause) ? intervals : [],
    );
    return new Cover([run]).without(new Cover(idle)).intervals;
  });
}

/** "src/ui/*.ts" gives "", "src" and "src/ui". */
function stemsOf(pattern: string): string[] {
  const names = pattern.split("/").filter((name) => name !== "" && name !== ".");
  const wild = names.findIndex((name) => isPattern(name) || name.startsWith("!"));
  const fixed = wild < 0 ? names : names.slice(0, wild);
  return ["", ...fixed.map((_, index) => fixed.slice(0, index + 1).join("/"))];
}
