import prettyMs from "pretty-ms";
import { groupBy } from "../../board/lists";
import { count, list, shorten } from "../../board/words";
import { hasLost } from "../../contract/fan-out";
import { holdingFlags, tally } from "../../contract/progress";
import type { BuiltOn, CardView, SwarmResult } from "../../contract/views";
import { clip, pad, WIDEST_KEY, widthOfKeys } from "../columns";
import { markOf, oneLine, paint, printable } from "../terminal";
import { howToSwap } from "./choice";
import { describeFlags, describeRemarks, flaggedKeys } from "./flags";
import { gist } from "./gist";
import { describeHold, isHeld } from "./rehearsal";
import { remedies } from "./remedies";

const out = process.stdout;
const MOST_CARDS = 40;
const MOST_FINAL_HANDOFFS = 3;

/** A swarm for a person to read: what is in doubt, each card in a line, then in full what it came to, then the verdict. */
export function describeResult(swarm: SwarmResult): string {
  const sections = [
    ...doubts(swarm),
    cardLines(swarm),
    ...inFull(swarm),
    describeRemarks(swarm.cards),
    unverified(swarm),
    verdict(swarm),
  ];
  return sections.filter(Boolean).join("\n\n");
}

/** What a person has to settle before all else. */
export function doubts(swarm: SwarmResult): string[] {
  return [describeHold(swarm, out), describeFlags(swarm.cards, out)];
}

export function nextStep(swarm: SwarmResult, boardUrl: string | undefined): string {
  return [
    howToMove(swarm, boardUrl),
    swarm.git && workNotTaken(swarm.git),
    howToSend(swarm) ?? howToTake(swarm),
    howToSwap(swarm.cards, swarm.git),
  ]
    .filter(Boolean)
    .join("\n");
}

export function workNotTaken({ notTaken }: NonNullable<SwarmResult["git"]>): string | undefined {
  return notTaken > 0 ? `The changes of ${count(notTaken, "card")} that you marked done are left out.` : undefined;
}

/** Work that is in a pull request is taken there. */
function howToSend({ id, status, pullRequest }: SwarmResult): string | undefined {
  if (pullRequest?.state !== "open" || status === "running") return undefined;
  const { url, behind, fixing } = pullRequest;
  const update = behind && !fixing ? `\nThe swarm has changed since the last push. To send that: muster pr ${id}` : "";
  return printable(`Its pull request is ${url}${update}`);
}

/** Where a worktree swarm's work is, which is nowhere that the user would come across it. */
function howToTake({ id, status, git, cards, dropped }: SwarmResult): string | undefined {
  if (!git || status === "running") return undefined;
  const nothing =
    git.notTaken > 0 || dropped > 0
      ? "There is nothing else to merge."
      : "It changed no file, so there is nothing to merge.";
  if (git.empty) return status === "done" ? nothing : undefined;
  if (git.merged)
    return printable(`Its work was ${git.merged.pushed ? "pushed to" : "merged into"} ${git.merged.into}.`);
  const flagged = oneLine(list(flaggedKeys(cards), 10));
  const isWhole =
    status === "done" ||
    (status === "needs_you" && cards.every((card) => card.status === "done" || card.dropped || hasLost(card)));
  const brought = git.builtOn.filter(({ merged }) => !merged);
  const [whose, partial] = isWhole ? ["Its work", ""] : ["The work of its done cards", " --partial"];
  return [
    `${whose} is on the branch ${git.branch}, and not yet in your checkout.`,
    ...(brought.length > 0 ? [`It started from the work of ${namesOf(brought)}, and brings that too.`] : []),
    `  To read it:  muster diff ${id}`,
    `  To send it:  muster pr ${id}    # as a pull request on GitHub`,
    `  To take it:  muster merge ${id}${partial}${flagged && `    # once you have accepted the flags of ${flagged}`}`,
  ].join("\n");
}

/** A loose card that was given no key has its id for one. */
export function namesOf(cards: BuiltOn[]): string {
  return oneLine(list(cards.map(({ id, key, title }) => (key === id ? `"${shorten(title, 60)}"` : key))));
}

function howToMove(
  { id, status, standing, cards, delegatedBy }: SwarmResult,
  boardUrl: string | undefined,
): string | undefined {
  // A card can neither retry its children nor open the board.
  if (delegatedBy !== null)
    return status === "running" ? `It is still running. Run \`muster watch ${id}\`.` : undefined;
  const where = boardUrl ? `at ${boardUrl}/swarm?id=${id}` : "on the board: run `muster serve`";
  if (status === "needs_you") return [...remedies(cards), `It is waiting for you ${where}`].join("\n");
  if (standing === "stopped")
    return `Nothing failed. \`muster retry ${id}\` runs the cancelled cards, and \`muster needs\` lists them.`;
  if (status === "failed") return `Run \`muster retry ${id}\`, or read the output first ${where}`;
  if (status === "paused") return `It is paused. Run \`muster resume ${id}\`.`;
  if (status === "draft") return `It is a draft. Run \`muster start ${id}\`.`;
  return status === "running" ? `It is still running. Run \`muster watch ${id}\`, or follow it ${where}` : undefined;
}

/** Under a failed rehearsal, every card would say the same. */
function listsAll(swarm: SwarmResult): boolean {
  return swarm.cards.length <= MOST_CARDS && swarm.status !== "running" && !isHeld(swarm);
}

function cardLines(swarm: SwarmResult): string {
  const { cards } = swarm;
  // Of a large swarm, only what went wrong.
  const wrong = cards
    .filter((card) => !hasLost(card))
    .filter((card) => ["failed", "blocked", "review"].includes(card.status) || holdingFlags(card).length > 0);
  const shown = (listsAll(swarm) ? inFamilies(cards) : wrong).slice(0, MOST_CARDS);
  const keyWidth = widthOfKeys(shown);
  const lines = shown.flatMap((card, index) => {
    const heading = card.phase === shown[index - 1]?.phase ? [] : [paint("bold", card.phase, out)];
    const who =
      card.role === "item" ? `${shorten(card.title, 40)}: ` : card.role && card.profile ? `${card.profile}: ` : "";
    const text = clip(oneLine(`${who}${gist(card)}`), roomBeside(keyWidth));
    return [...heading, `  ${markOf(card, out)} ${pad(card.key, keyWidth)}  ${text}`.trimEnd()];
  });
  return lines.join("\n");
}

/** Items and candidates are made after all the plan's cards, and are read best right below their parents. */
function inFamilies(cards: CardView[]): CardView[] {
  const members = groupBy(cards, ({ role, parentId }) => role && parentId);
  return (members.get(null) ?? []).flatMap((card) => [card, ...(members.get(card.id) ?? [])]);
}

function roomBeside(keyWidth: number): number {
  return Math.max(40, (out.columns || 160) - keyWidth - 7);
}

/** Worth saying only where other results were not, since the verdict says it of them all. */
function unverified({ cards, counts }: SwarmResult): string {
  const keys = cards.filter((card) => card.status === "done" && card.trust === "unverified").map(({ key }) => key);
  return keys.length > 0 && keys.length < counts.done
    ? `Unverified, on their workers' word alone: ${list(keys, 10)}.`
    : "";
}

/** What a line is too little for. */
function inFull(swarm: SwarmResult): string[] {
  const { cards, delegatedBy } = swarm;
  // A card that ran a plan has no board to look at, so this is all that it will ever read.
  const chosen = delegatedBy === null ? upshotOf(swarm).slice(0, MOST_FINAL_HANDOFFS) : cards;
  return chosen.flatMap(({ key, handoff, error }) => {
    const text = [error ?? handoff?.summary ?? "", ...(handoff?.artifacts ?? [])].join("\n").trim();
    const fitsItsLine = listsAll(swarm) && clip(text, roomBeside(WIDEST_KEY)) === text && !text.includes("\n");
    return text && !fitsItsLine ? [`${paint("bold", `${key}:`, out)}\n${printable(text)}`] : [];
  });
}

/** The errors, or else the handoffs that nothing else took in. A child's went to its parent. */
function upshotOf({ cards, phases, status }: SwarmResult): CardView[] {
  if (status !== "done") return cards.filter((card) => card.status === "failed" && !hasLost(card));
  const last = phases.at(-1);
  const planned = cards.filter(({ parent, dropped }) => parent === null && !dropped);
  const used = new Set(planned.flatMap(({ after }) => after));
  const ends = planned.filter(({ phase, key }) => phase === last?.name && !used.has(key));
  return last?.mode === "sequential" ? ends.slice(-1) : ends.length > MOST_FINAL_HANDOFFS ? [] : ends;
}

export function verdict(swarm: SwarmResult): string {
  const { id, title, standing, startedAt, settledAt } = swarm;
  const took = startedAt && settledAt ? ` after ${prettyMs(settledAt - startedAt)}` : "";
  const state =
    { needs_you: "needs you", failed: "failed", stopped: "stopped short", cancelled: "was cancelled" }[
      standing as string
    ] ?? `is ${standing}`;
  return `${paint("bold", `${oneLine(title)} ${state}${took}`, out)}: ${tally(swarm)}. (${id})`;
}
