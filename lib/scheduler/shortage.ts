import type { Waiting } from "../board/waiting";
import { inBytes } from "../board/words";

/** What this machine lacks for a card's next run. Sizes are in bytes. */
export interface Shortage {
  of: "memory" | "disk";
  needs: number;
  /** What is to stay free. */
  reserve: number;
  /** `needs` is an allowance, and not what such runs have taken. */
  isGuess: boolean;
  /** No run's end will mend it. */
  needsPerson?: boolean;
}

/** It does not say how much is free, which would be out of date by the time that it was read. */
export function forShortage(shortage: Shortage): Waiting {
  const what = shortage.of === "memory" ? "memory" : "disk space";
  return { kind: shortage.of, text: `Waiting for ${what}: ${account(shortage)}. It starts when enough comes free.` };
}

export function askForRoom(shortage: Shortage): string {
  return `The disk that holds Muster's home is too full: ${account(shortage)}. Free some space, then retry.`;
}

function account({ of, needs, reserve, isGuess }: Shortage): string {
  const [subject, key] = of === "memory" ? ["such a run", "freeMemory"] : ["its files", "freeDisk"];
  const verb = isGuess ? "may take" : of === "memory" ? "takes up to" : "take about";
  const kept = `"limits.${key}" keeps ${inBytes(reserve)} free`;
  return needs > 0 ? `${subject} ${verb} ${inBytes(needs)}, and ${kept}` : kept;
}
