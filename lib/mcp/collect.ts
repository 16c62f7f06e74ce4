import { duration, wholeNumber } from "../board/fields";
import { BOUNDS } from "../board/limits";
import { isNotFound, messageOf, Refusal, refuseInput } from "../board/refusal";
import { Unreachable } from "../contract/client";
import { id } from "../contract/inputs";
import { isUnderWay } from "../contract/progress";
import { pause, systemClock } from "../system/clock";
import type { Api } from "./caller";
import { headline, isSwarm, resultsText, type Work } from "./text";
import type { Visit } from "./tool";

/** Many clients give up on a call after a minute. */
export const USUAL_SECONDS = 45;
/** How often a long wait shows that it is alive. */
export const REPORT_SECONDS = 10;
const LOOK_AGAIN_MS = 500;

export const waitField = duration
  .optional()
  .describe(`The most seconds to wait. Default: ${USUAL_SECONDS}. Ask for more only if your client allows long calls.`);

export const subjectField = id.describe("The id of a swarm or a card.");
export const offsetField = wholeNumber(0)
  .optional()
  .describe("The character to go on from, when an answer was cut short.");

interface Handle {
  kind: "card" | "swarm";
  id: string;
}

/** Waits for work, and gives its results or else says how to wait again. */
export async function collect(
  { kind, id }: Handle,
  seconds: number | undefined,
  visit: Visit,
  offset = 0,
): Promise<string> {
  const read = (wait: number | undefined, brief: boolean) =>
    visit.ask<Work>((api) =>
      kind === "card" ? api.getCard({ id, wait }, visit.signal) : api.getSwarm({ id, wait, brief }, visit.signal),
    );
  try {
    // Waiting for the work, however briefly, is what makes a background host take it on.
    let work = await read(0, true);
    for await (const slice of isMoving(work) ? inSlices(seconds, visit) : []) {
      visit.report(headline(work));
      work = await read(slice, true);
      if (!isMoving(work)) break;
    }
    if (isMoving(work)) return `${headline(work)}\n${waitAgain(id)}`;
    if (isSwarm(work)) return resultsText(await read(undefined, false), offset);
    const { swarmId, waitingOn } = work;
    const isHeld = waitingOn?.kind === "rehearsal_failed";
    return resultsText(
      work,
      offset,
      isHeld ? await visit.ask((api) => api.getSwarm({ id: swarmId, brief: true })) : undefined,
    );
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    return `${messageOf(error)} The work is saved, and goes on when Muster is back.\n${waitAgain(id)}`;
  }
}

/**
 * Splits a wait into periods to request, with at least one period. If the server did not hold a request, it is not
 * repeated at once.
 */
export async function* inSlices(seconds: number | undefined, { signal }: Visit): AsyncGenerator<number> {
  const deadline = Date.now() + Math.min(seconds ?? USUAL_SECONDS, BOUNDS.waitSeconds) * 1000;
  do {
    const nextLook = Math.min(deadline, Date.now() + LOOK_AGAIN_MS);
    yield Math.max(0, Math.min(REPORT_SECONDS, (deadline - Date.now()) / 1000));
    await pause(systemClock, nextLook - Date.now(), signal);
  } while (Date.now() < deadline && !signal.aborted);
}

function waitAgain(id: string): string {
  return `It is not finished, and goes on without you. Call wait with {"id": "${id}"} for the results.`;
}

function isMoving(work: Work): boolean {
  return isSwarm(work) ? work.status === "running" || work.status === "paused" : isUnderWay(work);
}

/** An id does not show whether it names a card or a swarm, and a model should not have to say. */
export async function identify(id: string, api: Api): Promise<Handle> {
  const [card, swarm] = await Promise.allSettled([api.getCard({ id }), api.getSwarm({ id, brief: true })]);
  if (card.status === "fulfilled" && swarm.status === "fulfilled") {
    refuseInput(`"${id}" matches both the card ${card.value.id} and the swarm ${swarm.value.id}. Give one in full.`);
  }
  if (card.status === "fulfilled") return { kind: "card", id: card.value.id };
  if (swarm.status === "fulfilled") return { kind: "swarm", id: swarm.value.id };
  const trouble = [card.reason, swarm.reason].find((error) => !isNotFound(error));
  throw (
    trouble ?? new Refusal("not_found", `No card or swarm has the id "${id}". Give an id, not a key; list shows them.`)
  );
}
