import type { Card } from "../../board/card";
import { MEGABYTE } from "../../board/limits";
import type { Profile } from "../../board/profile";
import type { Swarm } from "../../board/swarm";
import { type Likeness, likenessOf } from "./peaks";

/** What a run asks of this machine's memory. */
export interface MemoryDemand extends Likeness {
  /** How much more it is taken to need than has been seen, until such a run has been seen whole. */
  allowance: number;
}

export const PROCESS_ALLOWANCE = 512 * MEGABYTE;
/** The built-in agent is a loop in the server. Its processes, like all checks and setups, are few at a time: see `limits.tools`. */
export const LOOP_ALLOWANCE = 16 * MEGABYTE;

/** Gives nothing for a run that starts no process here, or only merges. */
export function memoryDemandOf({ step }: Card, profile: Profile, swarm: Swarm): MemoryDemand | undefined {
  const { kind, queue } = profile;
  const check = profile.check ?? swarm.check;
  if (queue !== undefined || step === "merge" || (step === "check" && check === null)) return undefined;
  if (kind === "external" && check === null && swarm.setup === null) return undefined;
  const allowance = kind === "command" || kind === "acp" ? PROCESS_ALLOWANCE : LOOP_ALLOWANCE;
  return { allowance, ...likenessOf(profile, swarm) };
}

/** What a run asks of the disk, for a new worktree. */
export interface DiskDemand {
  /** Worktrees with the same are prepared alike. */
  recipe: string;
  /** Of the committed files alone. */
  checkoutBytes: number;
  /** Its setup runs here, and may leave any amount. */
  hasSetup: boolean;
  /** Its check runs here, in a clean checkout of the same size. */
  hasCheck: boolean;
}

export function diskDemandOf(
  { queue, check }: Profile,
  { repository, setup, copy, check: plans }: Swarm,
): DiskDemand | undefined {
  if (!repository) return undefined;
  const isHere = queue === undefined;
  return {
    recipe: JSON.stringify([repository.root, copy, isHere && setup]),
    checkoutBytes: repository.checkoutBytes ?? 0,
    hasSetup: isHere && setup !== null,
    hasCheck: isHere && (check ?? plans) !== null,
  };
}
