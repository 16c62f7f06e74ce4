import { BOUNDS } from "./limits";
import { firstLine } from "./words";

/** An agent profile's latest cards, for as long as they have all failed alike. */
export interface FailureStreak {
  profile: string;
  cards: number;
  /** The latest card's. */
  error: string;
}

export function extendStreak(streak: FailureStreak | undefined, profile: string, error: string): FailureStreak {
  const alike = streak && (isResting(streak) || gistOf(streak.error) === gistOf(error));
  return { profile, error, cards: alike ? streak.cards + 1 : 1 };
}

/** A resting profile starts no card until a person wakes it, so that one fault cannot burn the whole queue. */
export function isResting(streak: FailureStreak | undefined): boolean {
  return streak !== undefined && streak.cards >= BOUNDS.failuresAlike;
}

/** Ids, counts and times differ from one failure to the next, and every such word has a digit in it. */
function gistOf(error: string): string {
  return firstLine(error).replace(/[\w-]*\d[\w-]*/g, "#");
}
