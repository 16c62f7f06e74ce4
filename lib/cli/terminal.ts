import { stripVTControlCharacters, styleText } from "node:util";
import type { SwarmStanding } from "../board/swarm";
import type { CardStatus } from "../board/transitions";
import { hasLost } from "../contract/fan-out";
import type { CardView } from "../contract/views";

export type Style = Parameters<typeof styleText>[0];

/** Workers' text must not be able to move the cursor, retitle the window or write to the clipboard. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function indented(text: string): string {
  return printable(text)
    .trimEnd()
    .replace(/^(?=.)/gm, "  ");
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

type Standing = CardStatus | SwarmStanding | "flagged";

const MARKS: Record<Standing, [string, Style]> = {
  draft: ["◌", "dim"],
  queued: ["○", "dim"],
  running: ["●", "blue"],
  blocked: ["?", "yellow"],
  review: ["?", "yellow"],
  needs_you: ["?", "yellow"],
  paused: ["‖", "yellow"],
  flagged: ["!", "yellow"],
  done: ["✓", "green"],
  failed: ["✗", "red"],
  cancelled: ["–", "dim"],
  stopped: ["–", "yellow"],
};

export function mark(status: Standing, stream: NodeJS.WriteStream): string {
  const [symbol, style] = MARKS[status];
  return paint(style, symbol, stream);
}

/** A flagged card is done, but a tick would say that all is well. */
export function markOf(card: Pick<CardView, "status" | "trust" | "role">, stream: NodeJS.WriteStream): string {
  const { status, trust } = card;
  if (hasLost(card)) return mark("cancelled", stream);
  return mark(status === "done" && trust === "flagged" ? "flagged" : status, stream);
}

export function warn(warnings: string[]): void {
  if (warnings.length > 0) console.error(warnings.map((warning) => `Warning: ${oneLine(warning)}`).join("\n"));
}
