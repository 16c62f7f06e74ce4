import type { Card } from "../board/card";
import { defuse } from "../board/defuse";
import type { Handoff } from "../board/handoff";
import { shorten } from "../board/words";
import type { Store } from "./store";

export const CARD_TRAILER = "Muster-Card";
const SUMMARY_CHARACTERS = 2000;
/** A command's summary is the end of its output. More of that than this is a log, which nobody wants to push. */
export const MOST_COMMAND_LINES = 5;

/** A title that an agent or a stranger wrote must not close an issue when its commit is pushed. */
export function subjectOf({ id, key, title, url, byAgent }: Card): string {
  const subject = oneLine(shorten(key === id ? title : `${key}: ${title}`, 100));
  return url !== null || byAgent ? defuse(subject) : subject;
}

/** The message of a card's one commit. Its trailers come last, so no summary can pass for them. */
export function commitMessageOf(card: Card, { summary }: Handoff, store: Store): string {
  const runs = store.runs.ofCard(card.id).filter(({ purpose }) => purpose === "work");
  const models = new Set(runs.flatMap(({ id }) => store.requests.ofRun(id).map(({ model }) => model)));
  const trailers = [
    `${CARD_TRAILER}: ${card.key === card.id ? card.id : `${card.key} (${card.id})`}`,
    ...[...models].map((model) => `Muster-Model: ${model}`),
  ];
  const isLog = runs.at(-1)?.profile.kind === "command" && summary.trim().split("\n").length > MOST_COMMAND_LINES;
  // `git am` takes such a line for the start of a patch.
  const body = shorten(isLog ? "" : summary.replaceAll("\0", ""), SUMMARY_CHARACTERS)
    .trim()
    .replace(/^(?=---|diff -)/gm, " ");
  // The card's earlier commit is on the branch already, under the plain subject.
  const followUps = store.commits.wasMerged(card.id) ? store.events.ofType("card.reopened", card.swarmId, card.id) : [];
  const subject = followUps.length > 0 ? `${subjectOf(card)} (follow-up ${followUps.length})` : subjectOf(card);
  return [subject, defuse(body), trailers.map(oneLine).join("\n")].filter(Boolean).join("\n\n");
}

export function cardIdIn(trailer: string): string {
  return /([\w-]+)\)?$/.exec(trailer)?.[1] ?? "";
}

function oneLine(text: string): string {
  return text.replace(/[\s\0]+/g, " ");
}
