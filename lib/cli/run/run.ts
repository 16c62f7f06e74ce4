import type { SwarmResult } from "../../contract/views";
import { newId } from "../../system/ids";
import { EXIT } from "../exit";
import { printable } from "../terminal";
import { followToResult, printResult } from "./follow";
import { Link } from "./link";
import { blameFile, type PlanFile, readPlanFile } from "./plan-file";
import { isHeld, outwaitRehearsal } from "./rehearsal";

export interface RunOptions {
  json?: boolean;
  workers?: number;
  timeout?: number;
  detach?: boolean;
}

/** Returns the exit code. */
export async function run(path: string, options: RunOptions): Promise<number> {
  const plan = await readPlanFile(path);
  const link = await Link.open();
  return seeThrough(submit(plan, options, link), options, link);
}

/** Follows a swarm that is being started, prints its result, and returns the exit code. */
export async function seeThrough(submitted: Promise<SwarmResult>, options: RunOptions, link: Link): Promise<number> {
  if (!options.detach) cancelOnSignal(submitted, link);
  const swarm = await submitted;
  for (const warning of swarm.warnings) console.error(`Warning: ${printable(warning)}`);
  if (!options.detach) return followToResult(swarm, { ...options, after: 0 }, link);
  const rehearsed = await outwaitRehearsal(swarm, link, options.timeout);
  printResult(rehearsed, options, link);
  return isHeld(rehearsed) ? EXIT.unfinished : EXIT.done;
}

async function submit(plan: PlanFile, { workers }: RunOptions, link: Link): Promise<SwarmResult> {
  const request = { plan: plan.value, workers, base: plan.base, cwd: process.cwd(), idempotencyKey: newId() };
  return link
    .persist((client) => client.createSwarm({ ...request, wait: 0 }), 3)
    .catch((error) => blameFile(error, plan));
}

/** The first signal cancels the swarm, and the command goes on to print its result. A second leaves at once. */
function cancelOnSignal(submitted: Promise<SwarmResult>, link: Link): void {
  let signalledAt: number | undefined;
  const cancel = () => {
    // npm and shells pass a signal on, so one Ctrl-C may arrive twice.
    if (signalledAt !== undefined) return Date.now() - signalledAt > 300 && process.exit(EXIT.failed);
    signalledAt = Date.now();
    // If it has just finished there is nothing to cancel, and its result says so.
    return submitted.then(({ id }) => link.persist((client) => client.cancelSwarm({ id }))).catch(() => {});
  };
  process.on("SIGINT", cancel).on("SIGTERM", cancel);
}
