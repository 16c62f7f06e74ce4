import { BOUNDS } from "./limits";
import { firstLine } from "./words";

/** An agent profile's latest cards, for as long as they have all failed alike. */
export interface FailureStreak {
  profile: string;
  cards: number;
  /** The error of the latest card. */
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

/** Ids, counts and times differ between failures. They all contain a digit, so words with digits are ignored. */
function gistOf(error: string): string {
  return firstLine(error).replace(/[\w-]*\d[\w-]*/g, "#");
}
