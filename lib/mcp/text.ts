import { attribute } from "../board/comment";
import { textOfItem } from "../board/fan-out";
import { holdsMerge } from "../board/flag";
import { whyHeld } from "../board/rehearsal";
import { count, firstLine, inDollars, list, shorten } from "../board/words";
import { membersOf, type Placing, placingOf, shapeOf, wordFor } from "../contract/fan-out";
import {
  holdingFlags,
  stageOf,
  stageOfSwarm,
  standingOf,
  tally,
  trustNote,
  whereChangesWent,
} from "../contract/progress";
import type { CardDetail, CardView, SwarmResult, SwarmSummary } from "../contract/views";
import { inputText, PAGE_CHARACTERS } from "../runners/briefing-text";

/* The board as a model reads it. Every character costs its reader, so nothing empty or usual is said. */

export type Work = CardDetail | SwarmResult;

const LINE_CHARACTERS = 160;
const LEAST_PER_RESULT = 1000;
/** Room for the heading of a result, and for the note that it was cut. */
const FRAME_CHARACTERS = 200;

const STATES: Partial<Record<SwarmSummary["standing"] | CardView["status"] | "dropped", string>> = {
  running: "is still running",
  queued: "is still queued",
  needs_you: "needs a person",
  blocked: "is blocked",
  review: "awaits a person's review",
  failed: "failed",
  stopped: "stopped short, because cards were cancelled",
  cancelled: "was cancelled",
  dropped: "was dropped by a person",
  draft: "is a draft, which a person can start",
};

export function isSwarm(work: Work): work is SwarmResult {
  return "cards" in work;
}

const PLACINGS: Record<Placing, string> = {
  winner: "is the winner",
  finalist: "has passed, and waits to be chosen",
  runner_up: "is a runner-up",
  out: "is out of its contest",
};

function stateOf(work: Work): string {
  const placing = !isSwarm(work) && placingOf(work);
  if (placing) return PLACINGS[placing];
  return STATES[isSwarm(work) ? work.standing : standingOf(work)] ?? `is ${work.status}`;
}

export function headline(work: Work): string {
  const state = stateOf(work);
  if (isSwarm(work)) {
    const stage = stageOfSwarm(work);
    return `Swarm ${work.id} ${state}: ${tally(work)}.${stage ? ` It is ${stage}.` : ""}`;
  }
  return `Card ${work.id} ${state}${noteOn(work)}. ${shorten(work.waitingOn?.text ?? "", LINE_CHARACTERS)}`.trim();
}

/** What its status leaves out: the stage that it is at, or what its result is worth. */
function noteOn(card: CardView): string {
  const note = [shapeOf(card), card.status === "done" ? trustNote(card) : stageOf(card)].filter(Boolean).join(", ");
  return note ? ` (${note})` : "";
}

/** An agent that looks for the work in the project's directory would not find it. */
function whereabouts({ id, git, flagged }: SwarmResult): string {
  if (!git || git.empty) return "";
  if (git.merged) return `Its work was ${git.merged.pushed ? "pushed to" : "merged into"} ${git.merged.into}.`;
  const when = flagged > 0 ? ", after accepting the flags" : "";
  const brought = git.builtOn.flatMap((card) => (card.merged ? [] : card.id));
  const more = brought.length > 0 ? `, with that of ${list(brought)}` : "";
  return `The work of its done cards is on the git branch ${git.branch}${more}. A person takes it with \`muster merge ${id}\`${when}.`;
}

function hold({ id, status, rehearsal }: SwarmResult): string {
  const why = status === "cancelled" ? "" : whyHeld(rehearsal);
  return (
    why &&
    `No card starts, because the rehearsal on the base failed. Tell a person to run \`muster show ${id}\`.\n${why}`
  );
}

/** They come before the worker's own words, which may be long and may say that all is well. */
function flagLines(card: CardView): string[] {
  const holding = holdingFlags(card);
  const shown = [...holding, ...card.flags.filter((flag) => !holdsMerge(flag))];
  const ways = `\`muster approve ${card.id}\`, \`muster request-changes\` or \`muster drop\``;
  const advice =
    holding.length > 0 && card.role !== "candidate" ? [`Only a person can settle that, with ${ways}.`] : [];
  return shown.map(({ kind, text }) => `Flag (${kind}): ${text}`).toSpliced(holding.length, 0, ...advice);
}

/** What came of work that has stopped moving. A card that a rehearsal holds comes with its swarm, which has the output. */
export function resultsText(work: Work, offset: number, swarm?: SwarmResult): string {
  const parts = isSwarm(work)
    ? [headline(work), hold(work), whereabouts(work), ...work.warnings, ...resultsOf(work.cards)]
    : [`Card ${work.id} ${stateOf(work)}${noteOn(work)}.`, swarm ? hold(swarm) : outcome(work), whereChangesWent(work)];
  const again = ["done", "failed", "cancelled"].includes(work.status)
    ? ""
    : `\nOnce that is seen to, call wait with {"id": "${work.id}"}.`;
  const [first, ...rest] = parts;
  return page([first + again, ...rest].filter(Boolean).join("\n\n"), offset, "wait", { id: work.id });
}

/** One long result must not push the others off the page. What children did is in their parents' results. */
function resultsOf(cards: CardView[]): string[] {
  const results = cards
    .filter(
      (card) =>
        card.parent === null || ["blocked", "review"].includes(card.status) || (card.trust === "flagged" && !card.role),
    )
    .map((card) => ({ card, text: outcome(card) }));
  const fits = results.reduce((sum, { text }) => sum + text.length + FRAME_CHARACTERS, 0) <= PAGE_CHARACTERS;
  const share = fits
    ? PAGE_CHARACTERS
    : Math.max(LEAST_PER_RESULT, Math.floor(PAGE_CHARACTERS / results.length) - FRAME_CHARACTERS * 2);
  return results.map(({ card, text }) => {
    const { id, key } = card;
    const cut = text.length > share ? `\n${howToGoOn(text.length - share, "wait", { id })}` : "";
    return `## ${key} (${id}): ${wordFor(card)}${noteOn(card)}\n${text.slice(0, share)}${cut}`.trimEnd();
  });
}

function outcome(card: CardView): string {
  return [...flagLines(card), ending(card)].join("\n");
}

function ending({ id, status, dropped, role, bestOf, handoff, error, waitingOn }: CardView): string {
  if (handoff && !dropped && role === "runner_up") return `${error ?? ""}\n${inputText(handoff)}`.trim();
  if (handoff && bestOf && status === "review") return `A person chooses, with \`muster approve\`. ${handoff.summary}`;
  if (handoff && status === "done") return inputText(handoff);
  if (handoff && dropped)
    return `${error}\nIts work is off the branch. Before the drop, its worker said: ${inputText(handoff)}`;
  if (handoff) return `${waitingOn?.text ?? ""}\nNot yet accepted, its worker says: ${inputText(handoff)}`.trim();
  if (waitingOn?.kind === "rehearsal_failed") return "";
  if (waitingOn?.kind === "answer")
    return `It asks: ${waitingOn.text}\nIf you know, call answer with {"id": "${id}", "text": "…"}.`;
  return error ?? waitingOn?.text ?? "";
}

export function detailText(work: Work, offset: number): string {
  const parts = isSwarm(work) ? swarmParts(work) : cardParts(work);
  return page([headline(work), ...parts].filter(Boolean).join("\n"), offset, "show", { id: work.id });
}

function swarmParts(swarm: SwarmResult): string[] {
  const { title, goal, phases, cards } = swarm;
  return [
    hold(swarm),
    whereabouts(swarm),
    labelled("Title", title),
    labelled("Goal", goal),
    ...phases.flatMap(({ name, mode, status }) => [
      `## ${name} (${mode}): ${status}`,
      ...cards.filter(({ phase }) => phase === name).map(cardLine),
    ]),
  ];
}

function cardParts(card: CardDetail): string[] {
  const { id, key, usage } = card;
  const tokens = usage.inputTokens + usage.outputTokens;
  return [
    labelled("Title", card.title),
    labelled("Key", key === id ? null : `${key}, in the swarm ${card.swarmId}`),
    labelled("Profile", card.profile),
    labelled("Item", card.role === "item" ? textOfItem(card.item) : null),
    labelled("After", card.prerequisites.map((each) => `${each.key} (${each.id}, ${each.status})`).join(", ")),
    labelled("Merged into", card.mergedInto),
    labelled("Attempts", card.attempts > 1 ? String(card.attempts) : null),
    labelled(
      "Spent",
      tokens > 0 ? `${count(tokens, "token")}${usage.usd === null ? "" : `, ${inDollars(usage.usd)}`}` : null,
    ),
    labelled("Now", card.activity),
    labelled("Prompt", card.prompt === card.title ? null : card.prompt),
    ...card.comments.map(({ author, text }) => attribute(author, text)),
    labelled("Outcome", card.status === "queued" ? null : outcome(card)),
    ...membersOf(card).map(cardLine),
  ];
}

export function cardLine(card: CardView): string {
  const { id, key, title, status, handoff, error, waitingOn } = card;
  const gist = firstLine((status === "done" ? handoff?.summary : (error ?? waitingOn?.text)) ?? "");
  return shorten(
    `${id} ${wordFor(card)}${noteOn(card)} ${key === id ? firstLine(title) : key}${gist && `: ${gist}`}`,
    LINE_CHARACTERS,
  );
}

export function swarmLine(swarm: SwarmSummary): string {
  return `${swarm.id} ${swarm.standing} ${shorten(firstLine(swarm.title), 80)}: ${tally(swarm)}`;
}

function labelled(label: string, value: string | null): string {
  return value ? `${label}: ${value}` : "";
}

export function page(text: string, offset: number, tool: string, input: object): string {
  const end = offset + PAGE_CHARACTERS;
  const more = end < text.length ? `\n${howToGoOn(text.length - end, tool, { ...input, offset: end })}` : "";
  return text.slice(offset, end) + more || `[The text ends at offset ${text.length}.]`;
}

function howToGoOn(left: number, tool: string, input: object): string {
  return `[${count(left, "more character")}. Call ${tool} with ${JSON.stringify(input)}.]`;
}
