import { badInput, messageOf, Refusal } from "../../board/refusal";
import { isSettled } from "../../board/swarm";
import { Unreachable } from "../../contract/client";
import type { SwarmResult } from "../../contract/views";
import { systemClock } from "../../system/clock";
import { newId } from "../../system/ids";
import { EXIT, exitCodeOf } from "../exit";
import { printable } from "../terminal";
import { Link } from "./link";
import { type PlanFile, readPlanFile } from "./plan-file";
import { type Progress, showProgress } from "./progress";
import { describeResult, nextStep } from "./result";

export interface RunOptions {
  json?: boolean;
  workers?: number;
  timeout?: number;
  detach?: boolean;
}

/** A cancelled swarm's processes are given a few seconds to end, and the result waits for that. */
const SETTLE_SECONDS = 30;
/** Node gives up on an answer after five minutes. */
const POLL_SECONDS = 240;

/** Returns the exit code. */
export async function run(path: string, options: RunOptions): Promise<number> {
  const plan = await readPlanFile(path);
  const link = await Link.open();
  return seeThrough(submit(plan, options, link), options, link);
}

/** Follows a swarm that is being started, prints its result, and returns the exit code. */
export async function seeThrough(submitted: Promise<SwarmResult>, options: RunOptions, link: Link): Promise<number> {
  if (!options.detach) cancelOnSignal(submitted, link);
  let result = await submitted;
  for (const warning of result.warnings) console.error(`Warning: ${printable(warning)}`);

  if (!options.detach) {
    try {
      result = await follow(result, options.timeout, link);
    } catch (error) {
      console.error(`${printable(messageOf(error))} The swarm ${result.id} is saved, and goes on when Muster is back.`);
      return EXIT.unfinished;
    }
  }
  console.log(options.json ? JSON.stringify(result, null, 2) : describeResult(result));
  const advice = nextStep(result, link.connection.boardUrl);
  if (advice) console.error(advice);
  return options.detach ? EXIT.done : exitCodeOf(result.status);
}

async function submit(plan: PlanFile, { workers }: RunOptions, link: Link): Promise<SwarmResult> {
  const request = { plan: plan.value, workers, base: plan.base, cwd: process.cwd(), idempotencyKey: newId() };
  try {
    return await link.persist((client) => client.createSwarm({ ...request, wait: 0 }), 3);
  } catch (error) {
    throw error instanceof Refusal && error.faults.length > 0 ? badInput(plan.locate(error.faults), plan.name) : error;
  }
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

async function follow(swarm: SwarmResult, timeout: number | undefined, link: Link): Promise<SwarmResult> {
  const patience = new AbortController();
  const cancelTimer = timeout === undefined ? undefined : systemClock.after(timeout * 1000, () => patience.abort());
  const progress = await showProgress(swarm);
  try {
    if (swarm.delegatedBy !== null) return await untilDelivered(swarm, link, patience.signal);
    return await untilSettled(swarm.id, progress, link, patience.signal);
  } catch (error) {
    if (!patience.signal.aborted) throw error;
    return await link.persist((client) => client.getSwarm({ id: swarm.id }), 3);
  } finally {
    cancelTimer?.();
    progress.end();
  }
}

/** Inside a card, it is the waiting that frees the card's worker for its children. */
async function untilDelivered(swarm: SwarmResult, link: Link, signal: AbortSignal): Promise<SwarmResult> {
  let result = swarm;
  while (!isSettled(result.status)) {
    result = await link.persist((client) => client.getSwarm({ id: swarm.id, wait: POLL_SECONDS }, signal));
  }
  return result;
}

function untilSettled(id: string, progress: Progress, link: Link, signal: AbortSignal): Promise<SwarmResult> {
  let after = 0;
  const submittedTo = link.connection.client;
  return link.persist(async (client, connected) => {
    // Waiting for a swarm, however briefly, is what makes a new host take it on.
    if (client !== submittedTo) await client.getSwarm({ id, wait: 0, brief: true }, signal);
    for await (const message of client.stream({ swarm: id, after }, signal)) {
      connected();
      progress.hear(message);
      if (message.kind !== "event") continue;
      if (message.event.type === "swarm.settled" || message.event.type === "swarm.cancelled") {
        const result = await client.getSwarm({ id, wait: message.event.type === "swarm.settled" ? 0 : SETTLE_SECONDS });
        if (isSettled(result.status)) return result;
      }
      after = message.event.id;
    }
    throw new Unreachable("Muster has stopped.");
  });
}
