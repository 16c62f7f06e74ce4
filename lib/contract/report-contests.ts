import { amount, dollars, duration, percent } from "./report-words";
import type { CardResult, Report } from "./reports";

/* How a report tells of the cards with `bestOf`, wherever it is shown. */

export const CONTEST_COLUMNS = ["Profile", "Entries", "Passed", "Won", "Time", "Cost", "Cost of a win"];

export function contestCells({ profile, entries, passes, wins, seconds, usd }: Report["contests"][number]): string[] {
  const won = `${amount(wins)} (${percent(wins / entries)})`;
  const ofWin = wins === 0 ? "no win" : dollars(usd === null ? null : usd / wins);
  return [profile ?? "(commands)", amount(entries), amount(passes), won, duration(seconds), dollars(usd), ofWin];
}

export function isOtherCandidate({ role }: CardResult): boolean {
  return role === "candidate" || role === "runner_up";
}

/** Losing is no failure: the card asked for more candidates than it would keep. */
export function placingOf({ role, status }: CardResult): string {
  return role === "runner_up" ? "runner-up" : status === "done" ? "in the running" : "out";
}
