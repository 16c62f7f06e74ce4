import { hasEnded } from "../../board/card";
import { messageOf } from "../../board/refusal";
import type { CardStatus } from "../../board/transitions";
import { membersOf } from "../../contract/fan-out";
import { holdingFlags, isUnderWay, whereChangesWent } from "../../contract/progress";
import type { CardDetail } from "../../contract/views";
import { pause, systemClock } from "../../system/clock";
import { EXIT, exitCodeOf } from "../exit";
import { findCard } from "../find";
import { describeFlags, describeRemarks } from "../run/flags";
import { Link } from "../run/link";
import { describeHold, REHEARSING } from "../run/rehearsal";
import { remedies } from "../run/remedies";
import { printable } from "../terminal";
import { explainInterruption, within } from "../within";

export interface WaitOptions {
  json?: boolean;
  timeout?: number;
}

const err = process.stderr;
/** Well short of the time after which proxies, and `fetch` itself, give up on an answer. */
const POLL_SECONDS = 25;
/** The server does not hold a request for a card that needs a person. Short, so that a background host stays. */
const LOOK_AGAIN_MS = 500;
/** A card in any other state is one that the wait gave up on. */
const STATES: Partial<Record<CardStatus, string>> = {
  cancelled: "was cancelled",
  draft: "is a draft",
  blocked: "is blocked",
};

/** Returns the exit code. */
export async function wait(name: string, options: WaitOptions): Promise<number> {
  const link = await Link.open();
  const card = await link.persist(async (client) => client.getCard({ id: (await findCard(client, name)).id }), 3);
  return printAnswer(card, link, options);
}

/** It polls, because a run's token may not read the event stream. Returns the exit code. */
export async function printAnswer(first: CardDetail, link: Link, { json, timeout }: WaitOptions): Promise<number> {
  const { id } = first;
  let card = first;
  let hold = "";
  explainInterruption(id);
  if (first.waitingOn?.kind === "rehearsal") console.error(REHEARSING);
  try {
    await within(timeout, async (signal) => {
      for (;;) {
        const nextLook = Date.now() + LOOK_AGAIN_MS;
        card = await link.persist((client) => client.getCard({ id, wait: POLL_SECONDS }, signal));
        if (!isWorthWaitingFor(card)) return;
        await pause(systemClock, nextLook - Date.now(), signal);
      }
    });
    if (isWorthWaitingFor(card)) card = await link.persist((client) => client.getCard({ id }), 3);
    if (card.waitingOn?.kind === "rehearsal_failed")
      hold = describeHold(await link.persist((client) => client.getSwarm({ id: first.swarmId, brief: true }), 3), err);
  } catch (error) {
    console.error(`${printable(messageOf(error))} The card is saved: \`muster wait ${id}\` prints its answer.`);
    return EXIT.unfinished;
  }
  for (const lead of [hold, describeFlags([card], err), describeRemarks([card])].filter(Boolean)) console.error(lead);
  console.log(json ? JSON.stringify(card, null, 2) : printable(answerOf(card)));
  const again = hasEnded(card.status) ? [] : [`To wait again, run \`muster wait ${id}\`.`];
  for (const line of [...remedies([card, ...membersOf(card)]), whereChangesWent(card), ...again].filter(Boolean))
    console.error(line);
  // A flag holds only the merge, so a card that waits for its child goes on.
  const needsPerson = holdingFlags(card).length > 0 && card.role !== "candidate" && !isAwaitedByParent(card);
  if (card.dropped || card.role === "runner_up") return EXIT.done;
  return needsPerson ? EXIT.unfinished : exitCodeOf(card.status);
}

/** A card that waits for its child has nobody to pass a question on to, so it waits until a person has answered. */
function isWorthWaitingFor(card: CardDetail): boolean {
  return isAwaitedByParent(card) ? !hasEnded(card.status) : isUnderWay(card);
}

function isAwaitedByParent({ parentId }: CardDetail): boolean {
  return parentId !== null && process.env.MUSTER_CARD !== undefined;
}

function answerOf({ key, status, dropped, role, bestOf, handoff, error, waitingOn }: CardDetail): string {
  if (role === "runner_up") return `${key} is a runner-up. ${error ?? ""}\n${handoff?.summary ?? ""}`.trim();
  if (status === "review" && bestOf) return `${key} awaits a choice. ${handoff?.summary}`;
  if (dropped) return `${key} was dropped. ${error ?? ""}`.trim();
  if (status === "review") return `${key} awaits review. Its worker says: ${handoff?.summary}`;
  if (handoff && status === "done")
    return handoff.summary || (handoff.data === null ? "" : JSON.stringify(handoff.data));
  if (status === "failed") return `${key} failed: ${error}`;
  return `${key} ${STATES[status] ?? `is still ${status}`}. ${error ?? waitingOn?.text ?? ""}`.trim();
}
