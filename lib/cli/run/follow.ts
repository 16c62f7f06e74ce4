import { messageOf } from "../../board/refusal";
import { isSettled } from "../../board/swarm";
import { Unreachable } from "../../contract/client";
import type { SwarmResult } from "../../contract/views";
import { EXIT, exitCodeOf } from "../exit";
import { printable, warn } from "../terminal";
import { within } from "../within";
import { type Link, POLL_SECONDS } from "./link";
import { type Progress, showProgress } from "./progress";
import { describeResult, nextStep } from "./result";

/** A cancelled swarm's processes are given a few seconds to end, and the result waits for that. */
const SETTLE_SECONDS = 30;

interface Printing {
  json?: boolean;
  /** For a command whose JSON has more than the swarm. */
  toJson?(swarm: SwarmResult): object;
}

interface Following extends Printing {
  /** The last event that needs no showing. */
  after: number;
  /** It is someone else's work, which Ctrl-C leaves running. */
  watching?: boolean;
  timeout?: number;
}

/** Shows a swarm's progress until it settles or the time is up, prints it as it then is, and returns the exit code. */
export async function followToResult(swarm: SwarmResult, following: Following, link: Link): Promise<number> {
  try {
    const result = await follow(swarm, following, link);
    // That a rehearsal or a final check could not be run is known only later.
    warn(result.warnings.filter((warning) => !swarm.warnings.includes(warning)));
    return printResult(result, following, link);
  } catch (error) {
    console.error(`${printable(messageOf(error))} The swarm ${swarm.id} is saved, and goes on when Muster is back.`);
    return EXIT.unfinished;
  }
}

/** The same for a swarm that was begun earlier, and may be at rest already. Ctrl-C leaves it running. */
export async function watchToResult(id: string, options: Printing & { timeout?: number }, link: Link): Promise<number> {
  const swarm = await link.persist((client) => client.getSwarm({ id, wait: 0 }), 3);
  if (swarm.status !== "running" && swarm.status !== "paused") return printResult(swarm, options, link);
  return followToResult(swarm, { ...options, after: swarm.lastEventId, watching: true }, link);
}

/** Returns the exit code. */
export function printResult(swarm: SwarmResult, { json, toJson }: Printing, link: Link): number {
  console.log(json ? JSON.stringify(toJson?.(swarm) ?? swarm, null, 2) : describeResult(swarm));
  const advice = nextStep(swarm, link.connection.boardUrl);
  if (advice) console.error(advice);
  return exitCodeOf(swarm.status);
}

async function follow(swarm: SwarmResult, { after, watching, timeout }: Following, link: Link): Promise<SwarmResult> {
  const progress = await showProgress(swarm, link, watching);
  let settled: SwarmResult | undefined;
  await within(timeout, async (signal) => {
    settled = await (swarm.delegatedBy === null
      ? untilSettled(swarm.id, after, progress, link, signal)
      : untilDelivered(swarm, link, signal));
  }).finally(() => progress.end());
  return settled ?? link.persist((client) => client.getSwarm({ id: swarm.id }), 3);
}

/** Inside a card, it is the waiting that frees the card's worker for its children. */
async function untilDelivered(swarm: SwarmResult, link: Link, signal: AbortSignal): Promise<SwarmResult> {
  let result = swarm;
  while (!isSettled(result.status)) {
    result = await link.persist((client) => client.getSwarm({ id: swarm.id, wait: POLL_SECONDS }, signal));
  }
  return result;
}

function untilSettled(id: string, first: number, progress: Progress, link: Link, signal: AbortSignal) {
  let after = first;
  const known = link.connection.client;
  return link.persist(async (client, connected) => {
    // Waiting for a swarm, however briefly, is what makes a new host take it on.
    if (client !== known) await client.getSwarm({ id, wait: 0, brief: true }, signal);
    for await (const message of client.stream({ swarm: id, after }, signal)) {
      connected();
      progress.hear(message);
      if (message.kind !== "event") continue;
      const { type } = message.event;
      if (type === "swarm.settled" || type === "swarm.cancelled") {
        const result = await client.getSwarm({ id, wait: type === "swarm.settled" ? 0 : SETTLE_SECONDS });
        if (isSettled(result.status)) return result;
      }
      after = message.event.id;
    }
    throw new Unreachable("Muster has stopped.");
  });
}
