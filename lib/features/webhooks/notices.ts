import { stripVTControlCharacters } from "node:util";
import type { Card } from "../../board/card";
import type { Event } from "../../board/event";
import type { Swarm } from "../../board/swarm";
import type { Notice, Occasion } from "../../board/webhook";
import { count, shorten } from "../../board/words";
import type { Need } from "../../contract/need";
import { tally } from "../../contract/progress";
import { swarmSummary } from "../../operations/swarm-view";
import type { Store } from "../../store/store";

type Ending = Exclude<Occasion, "needs_you">;

const TITLE_CHARACTERS = 100;
const DETAIL_CHARACTERS = 250;
const ENDINGS: Record<Ending, string> = { done: "is done", failed: "failed", cancelled: "was cancelled" };

/** What there is to say of something that has ended. Needs are announced by `NeedSurvey`. */
export function noticeOf({ type, swarmId, data }: Event, store: Store): Notice | undefined {
  if (type === "schedule.fired") return data.outcome === "failed" && !data.repeated ? scheduleNotice(data) : undefined;
  const status = type === "swarm.cancelled" ? "cancelled" : type === "swarm.settled" && data.status;
  if (swarmId === null || (status !== "done" && status !== "failed" && status !== "cancelled")) return undefined;
  const swarm = store.swarms.get(swarmId);
  if (!isOfConcern(swarm)) return undefined;
  const card = looseCardOf(swarm, store);
  return card ? cardEnding(swarm, card, status) : swarmEnding(swarm, status, store);
}

/** Nobody wants to hear of a draft that is thrown away, or of a trial, which its experiment judges and clears. */
export function isOfConcern({ startedAt, createdBy }: Swarm): boolean {
  return startedAt !== null && createdBy.role !== "experiment";
}

export function needsNotice(swarm: Swarm, need: Need, others: number, store: Store): Notice {
  const subject = subjectOf(swarm, looseCardOf(swarm, store));
  const own = need.kind !== "profile" && (swarm.loose || (need.cardId ?? need.phaseId) === null);
  const noun = need.kind === "gate" ? "Phase" : need.kind === "profile" ? "Profile" : "Card";
  const sentences = [
    `The ${subject.about} "${subject.title}" needs you.`,
    `${own ? "" : `${noun} ${quote(need.title)}: `}${line(sentenceFor(need), DETAIL_CHARACTERS)}`,
    others > 0 ? `(And ${count(others, "more thing")}.)` : "",
  ];
  const cardId = subject.cardId ?? need.cardId;
  const path = swarm.loose || cardId === null ? subject.path : page("/swarm", { id: swarm.id, card: cardId });
  return { ...subject, occasion: "needs_you", text: sentences.filter(Boolean).join(" "), cardId, path };
}

/** A review's text is the worker's summary, and that of a conflict or of held-out tests goes on to name a path on the server. */
function sentenceFor({ kind, text }: Need): string {
  if (kind === "review") return `It awaits your review. ${text}`;
  const doubt = text.replace(/ Only the owner can read how, in .*/g, "");
  if (kind === "flag") return `It is flagged, which holds the merge. ${doubt}`;
  if (kind === "rehearsal") return `Its rehearsal failed, so no card starts. ${doubt.split("\n\n")[0]}`;
  return kind === "conflict"
    ? text.replace(/ (The conflicts are marked|Resolve it) in .*/s, " Resolve it, or retry the card.")
    : text;
}

function swarmEnding(swarm: Swarm, occasion: Ending, store: Store): Notice {
  const summary = swarmSummary({ ...swarm, status: occasion }, { store });
  const ending = summary.standing === "stopped" ? "stopped short" : ENDINGS[occasion];
  const failed =
    summary.standing === "failed" && store.cards.lostIn(swarm.id).find(({ status }) => status === "failed");
  const cause = failed ? ` Card ${quote(failed.title)}: ${line(failed.detail ?? "", DETAIL_CHARACTERS)}` : "";
  const text = `The swarm ${quote(swarm.title)} ${ending}: ${tally(summary) || "no cards"}.${cause}`;
  return { ...subjectOf(swarm), occasion, text };
}

/** The swarm around a loose card counts as failed when the card was cancelled, or can never start. */
function cardEnding(swarm: Swarm, card: Card, verdict: Ending): Notice {
  const occasion = verdict === "failed" && card.status === "cancelled" ? "cancelled" : verdict;
  const stranded = occasion === "failed" && card.status === "queued";
  const what = stranded ? "cannot start, because a card that it waits for did not succeed" : ENDINGS[occasion];
  const cause = card.status === "failed" ? ` ${line(card.detail ?? "", DETAIL_CHARACTERS)}` : "";
  return { ...subjectOf(swarm, card), occasion, text: `The card ${quote(card.title)} ${what}.${cause}` };
}

function scheduleNotice({ name, board, reason }: Event["data"]): Notice {
  const text = `The schedule "${name}" started nothing. ${line(String(reason), DETAIL_CHARACTERS)}`;
  const place = { path: page("/", { board: String(board) }), board: String(board), swarmId: null, cardId: null };
  return { about: "schedule", occasion: "failed", title: String(name), text, ...place };
}

function looseCardOf(swarm: Swarm, store: Store): Card | undefined {
  return swarm.loose ? store.cards.ofSwarm(swarm.id)[0] : undefined;
}

function subjectOf({ id, title, board }: Swarm, loose?: Card): Omit<Notice, "occasion" | "text"> {
  const common = { title: line(loose?.title ?? title, TITLE_CHARACTERS), board };
  return loose
    ? { about: "card", ...common, path: page("/cards", { board, card: loose.id }), swarmId: null, cardId: loose.id }
    : { about: "swarm", ...common, path: page("/swarm", { id }), swarmId: id, cardId: null };
}

function page(path: string, query: Record<string, string>): string {
  return `${path}?${new URLSearchParams(query)}`;
}

function quote(title: string): string {
  return `"${line(title, TITLE_CHARACTERS)}"`;
}

function line(text: string, most: number): string {
  return shorten(
    stripVTControlCharacters(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
    most,
  ).toWellFormed();
}
