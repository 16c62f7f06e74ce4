import { fansOut } from "../../board/fan-out";
import { shorten } from "../../board/words";
import { awaitsChoice, hasLost } from "../../contract/fan-out";
import type { CardView } from "../../contract/views";
import { indented, oneLine } from "../terminal";
import { howToChoose } from "./choice";
import { howToAttend, MOVES } from "./moves";

const MOST_REMEDIES = 20;

interface Remedy {
  subject: string;
  command: string;
}

/** For each thing that waits for a person, what it is and the command that moves it. */
export function remedies(cards: CardView[]): string[] {
  // Many cards may wait for one budget or one profile.
  const all = new Map(cards.flatMap((card) => remedyFor(card, cards) ?? []).map((each) => [each.command, each]));
  const shown = [...all.values()].slice(0, MOST_REMEDIES);
  const lines = shown.map(({ subject, command }) => `${oneLine(subject)}\n${indented(command)}`);
  return all.size > shown.length ? [...lines, `And ${all.size - shown.length} more.`] : lines;
}

function remedyFor(card: CardView, cards: CardView[]): Remedy | undefined {
  const { id, key, swarmId, status, waitingOn } = card;
  if (hasLost(card)) return undefined;
  if (awaitsChoice(card)) {
    const why = card.review === true ? "" : ` ${shorten(waitingOn?.text ?? "", 2000)}`;
    return { subject: `${key} awaits your choice.${why}`, command: howToChoose(card, cards) };
  }
  if (status === "failed" && fansOut(card))
    return { subject: `${key} failed. \`muster show ${id}\` says why.`, command: MOVES.failure(id) };
  if (status === "failed")
    return { subject: `${key} failed. \`muster logs ${id}\` shows its output.`, command: MOVES.failure(id) };
  switch (waitingOn?.kind) {
    case "answer":
      return { subject: `${key} asks: ${shorten(waitingOn.text, 2000)}`, command: MOVES.question(id) };
    case "permission":
      return { subject: `${key} asks permission (--deny refuses): ${waitingOn.text}`, command: MOVES.permission(id) };
    case "attention":
      return { subject: `${key}: ${waitingOn.text}`, command: howToAttend(card) };
    case "review":
      return {
        subject: `${key}: ${shorten(waitingOn.text, 2000)} \`muster show ${id}\` shows its result.`,
        command: MOVES.review(id),
      };
    case "conflict":
      return { subject: `${key}: ${waitingOn.text}`, command: MOVES.conflict(id) };
    case "budget":
      return {
        subject: waitingOn.cardId ? `${key}: ${waitingOn.text}` : waitingOn.text,
        command: MOVES.budget(waitingOn.cardId ?? swarmId),
      };
    case "approval":
      return { subject: waitingOn.text, command: MOVES.gate(waitingOn.phaseId ?? "") };
    case "profile":
      return { subject: waitingOn.text, command: MOVES.profile(waitingOn.profile ?? "") };
    case "rehearsal_failed":
      return { subject: "No card starts, because the rehearsal failed.", command: MOVES.rehearsal(swarmId) };
    default:
      return undefined;
  }
}
