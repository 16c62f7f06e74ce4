import type { SwarmStatus } from "../board/swarm";
import type { CardStatus } from "../board/transitions";

export const EXIT = { done: 0, failed: 1, badInput: 2, unfinished: 3 } as const;

/** Makes an action of a function that returns the command's exit code. */
export function withExitCode<Args extends unknown[]>(action: (...args: Args) => Promise<number>) {
  return async (...args: Args) => {
    process.exitCode = await action(...args);
  };
}

export function exitCodeOf(status: SwarmStatus | CardStatus): number {
  if (status === "done") return EXIT.done;
  return status === "failed" || status === "cancelled" ? EXIT.failed : EXIT.unfinished;
}
