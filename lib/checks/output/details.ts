import { sum } from "../../board/lists";
import { shorten } from "../../board/words";
import { anyOf } from "./lines";

const LONGEST_LINE = 240;
const MOST_FRAMES = 3;

/** A line of a stack trace. */
const FRAME = anyOf([
  /^(?:#?\s+)at \S/,
  /^ ❯ .*:\d+/,
  // node:test's TAP leaves out the "at".
  /^ {4,}(?:async |new )?(?:\S+ (?:\[as \w+\] )?\((?:\S+:\d+:\d+|<anonymous>)\)|\S+:\d+:\d+)$/,
  /^\t\S+\.(?:go|s):\d+(?: \+0x\w+)?$/,
]);
const PYTHON_FRAME = /^ +File ".*", line \d+|^\S+\.py:\d+: in /;
const FOREIGN = anyOf([
  /node_modules|\bnode:|\(<anonymous>\)|\(native\)|\(index \d+\)/,
  /(?:site|dist)-packages|\/lib\/python\d|<frozen /,
  /\/rustc\/|\.cargo\/registry|\/src\/(?:runtime|testing|reflect)\/|\/pkg\/mod\//,
  /\bat (?:app\/\/)?(?:java|javax|jdk|sun|junit|kotlin|org\.(?:junit|opentest4j|assertj|hamcrest|testng|gradle|apache\.maven))\./,
]);
/** Lines that say nothing of the failure. */
const NOISE = anyOf([
  /^\s*(?:-{3,}|\.\.\.|stack: \|-|stack backtrace:)$/,
  /^\s*(?:duration_ms|failureType|generatedMessage|type): /,
  /^note: (?:run with|Some details)/,
  // Rust and Go give each frame's function on a line of its own.
  /^ +\d+: \S+::|^ +\d+: <|^[\w./-]+(?:\.\(\*\w+\))?[\w.]*\((?:\{?0x.*|\.\.\.)?\)$|^created by /,
]);
const PLACE = /\.[a-z]+(?::\d+|", line \d+)/;

/** What a failure says, without the frames of other people's code, in at most so many characters. */
export function detailsWithin(details: string[], most: number): string[] {
  const lines = dedented(telling(details)).map((line) => `  ${shorten(line, LONGEST_LINE)}`);
  if (sizeOf(lines) <= most) return lines;
  // Most runners give the message first, and Python gives it last.
  const place = lines.find((line) => PLACE.test(line) && line.length < most / 2);
  const room = most - sizeOf(["  …", place ?? "", "  …"]);
  const head = linesWithin(lines, room * 0.7);
  const tail = linesWithin(lines.slice(head.length).reverse(), room - sizeOf(head)).reverse();
  const between = place && !head.includes(place) && !tail.includes(place) ? [place, "  …"] : [];
  return room < 0 ? [] : [...head, "  …", ...between, ...tail];
}

/** As many of the first lines as fit. */
export function linesWithin(lines: string[], most: number): string[] {
  let size = 0;
  const firstOver = lines.findIndex((line) => {
    size += line.length + 1;
    return size > most;
  });
  return firstOver < 0 ? lines : lines.slice(0, firstOver);
}

export function sizeOf(lines: string[]): number {
  return sum(lines, (line) => line.length + 1);
}

function telling(details: string[]): string[] {
  let frames = 0;
  let inForeignPython = false;
  return details.filter((line) => {
    // Python quotes the code of each frame below it.
    if (PYTHON_FRAME.test(line)) inForeignPython = FOREIGN.test(line);
    else if (!line.startsWith("    ")) inForeignPython = false;
    if (inForeignPython || NOISE.test(line)) return false;
    return !FRAME.test(line) || (!FOREIGN.test(line) && ++frames <= MOST_FRAMES);
  });
}

function dedented(lines: string[]): string[] {
  const indent = lines.reduce((least, line) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);
  return lines.map((line) => line.slice(indent));
}
