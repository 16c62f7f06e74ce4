import { isAbsolute, resolve } from "node:path";
import type { PlaceChoice } from "../board/place";
import { refuseInput } from "../board/refusal";
import { expandTilde, isDirectory } from "../system/files";
import type { Call } from "./call";
import { forbid } from "./rights";

/** These refusals carry no faults, because a fault would be given a line in the plan, and the plan is not to blame. */
export function choiceIn({ dir: written, workspace, requirePlace }: PlaceChoice, call: Call): PlaceChoice {
  if (call.actor.role !== "owner" && (written ?? workspace) !== undefined)
    forbid('Only the owner may choose where cards work. Leave "dir" and "workspace" out.');
  if (written === undefined) return { workspace, requirePlace };
  const dir = expandTilde(written);
  if (!isAbsolute(dir)) refuseInput(`${written} is not a whole path. Begin it with / or ~.`);
  if (!isDirectory(dir)) refuseInput(`There is no directory ${dir}. Create it, or correct the path.`);
  return { dir: resolve(dir), workspace, requirePlace };
}

/**
 * What a choice adds to the request that an idempotency key stands for. Keys that were stored before choices existed
 * still match.
 */
export function askedOf({ dir, workspace }: PlaceChoice): unknown[] {
  return (dir ?? workspace) === undefined ? [] : [dir, workspace];
}
