import { shellWord, shorten } from "../../board/words";
import type { CardView } from "../../contract/views";
import { oneLine, printable } from "../terminal";

const MOST_REMEDIES = 20;

interface Remedy {
  subject: string;
  command: string;
}

/** For each thing that waits for a person, what it is and the command that moves it. */
export function remedies(cards: CardView[]): string[] {
  // Many cards may wait for one budget or one profile.
  const all = new Map(cards.flatMap((card) => remedyFor(card) ?? []).map((each) => [each.command, each]));
  const shown = [...all.values()].slice(0, MOST_REMEDIES);
  const lines = shown.map(({ subject, command }) => `${oneLine(subject)}\n  ${printable(command)}`);
  return all.size > shown.length ? [...lines, `And ${all.size - shown.length} more.`] : lines;
}

function remedyFor({ id, key, swarmId, status, waitingOn }: CardView): Remedy | undefined {
  if (status === "failed")
    return { subject: `${key} failed. \`muster logs ${id}\` shows its output.`, command: `muster retry ${id}` };
  switch (waitingOn?.kind) {
    case "answer":
      return { subject: `${key} asks: ${shorten(waitingOn.text, 2000)}`, command: `muster answer ${id} "YOUR ANSWER"` };
    case "permission":
      return { subject: `${key} asks permission (--deny refuses): ${waitingOn.text}`, command: `muster permit ${id}` };
    case "attention":
      return { subject: `${key}: ${waitingOn.text}`, command: `muster answer ${id} "Carry on."` };
    case "review":
      return {
        subject: `${key}: ${shorten(waitingOn.text, 2000)} \`muster show ${id}\` shows its result.`,
        command: `muster approve ${id}    # or: muster request-changes ${id} "WHAT TO CHANGE"`,
      };
    case "conflict":
      return { subject: `${key}: ${waitingOn.text}`, command: `muster retry ${id}` };
    case "budget":
      return {
        subject: waitingOn.cardId ? `${key}: ${waitingOn.text}` : waitingOn.text,
        command: `muster budget ${waitingOn.cardId ?? swarmId} --tokens NUMBER --usd AMOUNT`,
      };
    case "approval":
      return { subject: waitingOn.text, command: `muster approve ${waitingOn.phaseId}` };
    case "profile":
      return { subject: waitingOn.text, command: `muster wake ${shellWord(waitingOn.profile ?? "")}` };
    default:
      return undefined;
  }
}
