import { wholeLines } from "../../board/words";
import type { Mask } from "../masking/mask";

/** An object's keys come in any order, so one this long is passed on without waiting for the one that marks it. */
const HELD_CHARACTERS = 64 * 1024;
const PARSED_CHARACTERS = 4 * 1024 * 1024;

/**
 * Returns a filter for a text that comes in pieces, which keeps only the lines that look like JSON-RPC. Many programs
 * log to their standard output, and each such line would cost the server an error and the program a reply.
 */
export function jsonRpcOnly(): (text: string) => string {
  let held = "";
  let keeping: boolean | undefined;
  return (text) => {
    let kept = "";
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = text.indexOf("\n", start) + 1 || text.length;
      held += text.slice(start, end);
      if (held.length > HELD_CHARACTERS || held.includes('"jsonrpc"')) keeping ??= held.trimStart().startsWith("{");
      if (keeping) kept += held;
      const lineEnds = text[end - 1] === "\n";
      if (lineEnds || keeping !== undefined) held = "";
      if (lineEnds) keeping = undefined;
    }
    return kept;
  };
}

/**
 * Returns a filter that masks messages, which come in pieces. Each is masked as data, since a secret may also match a
 * part of JSON's own syntax. Only one that is too long to hold is masked as text.
 */
export function maskingMessages(mask: Mask): (text: string) => string {
  const overflow = mask.stream();
  let held = "";
  let isTooLong = false;
  return (text) => {
    let masked = "";
    for (const piece of wholeLines(text)) {
      held += piece;
      isTooLong ||= held.length > PARSED_CHARACTERS;
      const lineEnds = piece.endsWith("\n");
      if (isTooLong) masked += overflow.push(held) + (lineEnds ? overflow.end() : "");
      else if (lineEnds) masked += maskMessage(held, mask);
      if (isTooLong || lineEnds) held = "";
      if (lineEnds) isTooLong = false;
    }
    return masked;
  };
}

function maskMessage(line: string, mask: Mask): string {
  // A program may escape any character that it likes.
  if (!/\\[u/]/.test(line) && !mask.finds(line)) return line;
  try {
    return `${JSON.stringify(mask.data(JSON.parse(line)))}\n`;
  } catch {
    return mask.text(line);
  }
}
