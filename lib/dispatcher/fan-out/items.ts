import type { Child } from "../../board/briefing";
import { type Card, cancelCard, hasEnded, retryCard } from "../../board/card";
import { fieldAt, matchItems, textOfItem } from "../../board/fan-out";
import { type Handoff, handoffOf } from "../../board/handoff";
import { inMegabytes, SIZES } from "../../board/limits";
import { piecesOf } from "../../board/pieces";
import type { Outcome } from "../../board/run";
import { count, firstLine, list, shorten } from "../../board/words";
import { found } from "../../store/found";
import { listOfItems } from "../../store/input-lists";
import type { Transaction } from "../../store/transaction";
import { setFlags } from "../checks/flags";
import type { RunContext } from "../steps/run-context";
import { addMembers, giveUp, objectionToSize, waitForMembers } from "./members";

/** Linux allows one variable 128 KiB. */
export const ITEM_BYTES = 100_000;
export const RESULTS_BYTES = 4 * SIZES.handoffBytes;
const SHOWN_CHARACTERS = 500;
const ITEMS_TOLD = 20;
/** Every other request waits for each commit. */
const ITEMS_IN_A_COMMIT = 500;

/**
 * Sees to it that each item of the list has a child, waits for them, and collects their handoffs. It works only from what is
 * on record, so after a crash, a retry or a follow-up it is simply run again.
 */
export async function runItems(context: RunContext): Promise<Outcome> {
  const { card, store, record, job } = context;
  const items = readItems(context);
  if (typeof items === "string") return giveUp(items);
  const { members, stale } = matchItems(items, store.cards.childrenOf(card.id));
  const missing = items.filter((_, index) => !members[index]);
  const obstacle = missing.length > 0 && objectionToSize(missing.length, "item", context, items.length);
  if (obstacle) return obstacle;

  const returned = members.flatMap((member) => (member?.surplus && !member.dropped ? member : []));
  if (stale.length + returned.length > 0)
    await record((tx) => {
      for (const { id } of stale) setAside(tx, store.cards.get(id));
      for (const { id } of returned) tx.changeCard(retryCard(store.cards.get(id)));
    });
  const added = (await addItems(missing, context)).reverse();
  await waitForMembers(context);
  job.signal.throwIfAborted();

  const results = new Map(job.children.list().map((child) => [child.id, child]));
  const ordered = members.map((member) => found(results.get(member?.id ?? added.pop() ?? ""), "item of", card.key));
  const lost = ordered.filter(({ id, status }) => status !== "done" && !store.cards.get(id).dropped);
  return lost.length > 0 ? giveUp(describeLosses(lost, ordered.length)) : collect(ordered);
}

/** Returns the ids of their cards. */
async function addItems(items: unknown[], context: RunContext): Promise<string[]> {
  const { card, record } = context;
  const ids: string[] = [];
  for (const piece of piecesOf(items, ITEMS_IN_A_COMMIT)) {
    const entries = piece.map((value) => {
      return {
        title: titleOf(value, card),
        role: "item" as const,
        item: { value },
        profile: card.profile,
        byAgent: true,
      };
    });
    let added: Card[] = [];
    await record((tx) => {
      added = addMembers(tx, entries, context);
    });
    for (const { id } of added) ids.push(id);
  }
  return ids;
}

/** Gives the list, or says what was there instead. */
function readItems({ card, store }: RunContext): unknown[] | string {
  const source = listOfItems(card, store);
  if (!source)
    return `"each" names ${card.each}, and it no longer comes after that card. Link the two again, and retry.`;
  const { key, path, data } = source;
  const value = fieldAt(data, path);
  const shown = (what: unknown) => shorten(JSON.stringify(what), SHOWN_CHARACTERS);
  const field = `"${path.join(".")}"`;
  if (data === null)
    return `${key} handed off no data, so there is no list ${field}. Its summary is ${shown(source.summary)}. A command writes its data to $MUSTER_HANDOFF, as {"data": {${field}: […]}}.`;
  if (value === undefined) return `The data of ${key} has no field ${field}. It is ${shown(data)}`;
  if (!Array.isArray(value)) return `${field} in the data of ${key} is no list. It is ${shown(value)}`;
  const unfit = value.map(textOfItem).findIndex((text) => text.includes("\0") || Buffer.byteLength(text) > ITEM_BYTES);
  const advice = "so it cannot be given in MUSTER_ITEM. Put it in a file, and list the file.";
  return unfit < 0 ? value : `Item ${unfit + 1} of ${field} has a NUL character or is over 100 KB, ${advice}`;
}

/** For an item that is no longer in the list. Work that it has merged is for a person to keep or drop. */
function setAside(tx: Transaction, card: Card): void {
  const text = "Its item is no longer in the list, and its work is still on the branch. Drop it if it is not wanted.";
  if (!hasEnded(card.status)) tx.changeCard(cancelCard(card, tx.now, "Its item is no longer in the list.", true));
  if (tx.store.commits.wasMerged(card.id))
    setFlags(tx, card.id, [{ kind: "outdated", text }], ({ kind }) => kind === "outdated");
}

function titleOf(item: unknown, { title }: Card): string {
  const line = shorten(textOfItem(item), 120)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line || shorten(title, 120);
}

function describeLosses(lost: Child[], total: number): string {
  const lines = lost
    .slice(0, ITEMS_TOLD)
    .map(({ key, title, summary }) => `${key} (${title}): ${shorten(firstLine(summary), 200)}`);
  const keys = list(lost.map(({ key }) => key));
  const advice = "Retry this card to run those again, or retry one of them alone.";
  return [
    `Of its ${count(total, "item")}, ${keys} ${lost.length > 1 ? "are" : "is"} not done. ${advice}`,
    ...lines,
  ].join("\n");
}

function collect(members: Child[]): Outcome {
  const results = members.map(({ summary, data, artifacts }): Handoff => ({ summary, data, artifacts }));
  if (JSON.stringify(results).length > RESULTS_BYTES)
    return giveUp(
      `Its items are done, and their handoffs together are over ${inMegabytes(RESULTS_BYTES)}. Mark it done to go on without them.`,
    );
  const done = members.filter(({ status }) => status === "done").length;
  const dropped = members.length > done ? ` and ${members.length - done} dropped` : "";
  const lines = members
    .slice(0, ITEMS_TOLD)
    .map(({ title, summary }) => `- ${title}: ${shorten(firstLine(summary), 200) || "done"}`);
  const more = members.length > ITEMS_TOLD ? [`The data has all ${members.length} results.`] : [];
  const summary =
    members.length > 0
      ? [`${count(done, "item")} done${dropped}.`, ...lines, ...more].join("\n")
      : "The list was empty.";
  const artifacts = members.flatMap((member) => member.artifacts);
  return { kind: "handed_off", handoff: { ...handoffOf(summary), data: { results }, artifacts }, merged: true };
}
