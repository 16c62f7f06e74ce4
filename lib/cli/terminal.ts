import { stripVTControlCharacters, styleText } from "node:util";
import type { SwarmStatus } from "../board/swarm";
import type { CardStatus } from "../board/transitions";

export type Style = Parameters<typeof styleText>[0];

/** Workers' text must not be able to move the cursor, retitle the window or write to the clipboard. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

const MARKS: Record<CardStatus | SwarmStatus, [string, Style]> = {
  draft: ["◌", "dim"],
  queued: ["○", "dim"],
  running: ["●", "blue"],
  blocked: ["?", "yellow"],
  review: ["?", "yellow"],
  needs_you: ["?", "yellow"],
  paused: ["‖", "yellow"],
  done: ["✓", "green"],
  failed: ["✗", "red"],
  cancelled: ["–", "dim"],
};

export function mark(status: CardStatus | SwarmStatus, stream: NodeJS.WriteStream): string {
  const [symbol, style] = MARKS[status];
  return paint(style, symbol, stream);
}

export function warn(warnings: string[]): void {
  if (warnings.length > 0) console.error(warnings.map((warning) => `Warning: ${oneLine(warning)}`).join("\n"));
}
