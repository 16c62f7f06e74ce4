import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Pausable } from "../board/pieces";

/** Long enough that the turns between cost little, and short enough that nobody notices the wait. */
const SLICE_MS = 10;

/** All long work shares one slice in each turn of the event loop. */
let sliceEnds: number | undefined;

/** Does long work a slice at a time. Others are served in between, wherever the work yields. */
export async function inSlices<Result>(work: Pausable<Result>): Promise<Result> {
  for (;;) {
    const ends = beginSlice();
    const step = work.next();
    if (step.done) return step.value;
    const overrun = performance.now() - ends;
    if (overrun > 0) await (overrun > SLICE_MS / 2 ? rest() : nextTurn());
  }
}

/** Call this after a long step. A request takes several turns of the event loop, and must not meet a long step in each of them. */
export function rest(): Promise<void> {
  return sleep(SLICE_MS);
}

export function isSliceOver(): boolean {
  return performance.now() >= beginSlice();
}

/** Returns when this turn's slice ends. */
function beginSlice(): number {
  if (sliceEnds === undefined) setImmediate(() => (sliceEnds = undefined));
  sliceEnds ??= performance.now() + SLICE_MS;
  return sliceEnds;
}
