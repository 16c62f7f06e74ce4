import type { Profile } from "../../board/profile";
import type { Swarm } from "../../board/swarm";
import { sha256 } from "../../system/ids";

/** The names under which a run's memory is remembered. */
export interface Likeness {
  /** The same profile or command, with the same check and setup, in the same directory. */
  same: string;
  /** The same profile anywhere, or any command of the same swarm. */
  similar: string;
}

/** A longer name is hashed, so that no long command stays in memory. */
const LONGEST_NAME = 500;

export function likenessOf(
  { name, command, check }: Pick<Profile, "name" | "command" | "check">,
  { id, loose, dir, setup }: Pick<Swarm, "id" | "loose" | "dir" | "setup">,
): Likeness {
  const same = [dir, setup, name, command, check].join("\0");
  return {
    same: same.length > LONGEST_NAME ? sha256(same) : same,
    similar: name === null ? `commands ${loose ? dir : id}` : `profile ${name}`,
  };
}

interface Kind {
  /** Of its latest runs that have ended. */
  ended: number[];
  /** So far, by the id of each live run. */
  live: Map<string, number>;
  highest: number;
  /** One of its runs has been seen through to a handoff. */
  isKnown: boolean;
  lastUse: number;
}

/** Few, so that one outlier is soon forgotten. */
export const RUNS_KEPT = 15;
const KINDS_KEPT = 4000;

/** The most memory that runs of each kind have lately taken. */
export class Peaks {
  /** No kind's is higher. */
  highestEver = 0;
  private readonly kinds = new Map<string, Kind>();
  private uses = 0;

  /** `isKnown` is false while the figure is only that of similar runs, or of runs that may yet grow. */
  recall({ same, similar }: Likeness): { bytes: number; isKnown: boolean } {
    const own = this.kinds.get(same);
    if (own?.isKnown) return { bytes: own.highest, isKnown: true };
    return { bytes: Math.max(own?.highest ?? 0, this.kinds.get(similar)?.highest ?? 0), isKnown: false };
  }

  noteLive(likeness: Likeness, runId: string, bytes: number): void {
    for (const kind of this.kindsOf(likeness)) {
      kind.live.set(runId, bytes);
      kind.highest = Math.max(kind.highest, bytes);
    }
    this.highestEver = Math.max(this.highestEver, bytes);
  }

  /** A run that was cut short shows that its kind takes at least so much, but not that it takes no more. */
  noteEnded(likeness: Likeness, runId: string, bytes: number, isWhole: boolean): void {
    for (const kind of this.kindsOf(likeness)) {
      kind.live.delete(runId);
      kind.isKnown ||= isWhole;
      if (bytes === 0 && kind.highest === 0) continue;
      if (isWhole || bytes > Math.max(0, ...kind.ended)) kind.ended = [...kind.ended, bytes].slice(-RUNS_KEPT);
      kind.highest = Math.max(0, ...kind.ended, ...kind.live.values());
    }
    this.highestEver = Math.max(this.highestEver, bytes);
  }

  private kindsOf({ same, similar }: Likeness): Kind[] {
    const kinds = [same, similar].map((name) => {
      const kind = this.kinds.get(name) ?? { ended: [], live: new Map(), highest: 0, isKnown: false, lastUse: 0 };
      kind.lastUse = ++this.uses;
      this.kinds.set(name, kind);
      return kind;
    });
    if (this.kinds.size <= KINDS_KEPT) return kinds;
    const oldestFirst = [...this.kinds].sort(([, a], [, b]) => a.lastUse - b.lastUse);
    for (const [name] of oldestFirst.slice(0, KINDS_KEPT / 4)) this.kinds.delete(name);
    return kinds;
  }
}
