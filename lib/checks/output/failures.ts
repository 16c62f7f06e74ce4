import { count, shorten } from "../../board/words";
import { detailsWithin, linesWithin, sizeOf } from "./details";
import { type Failure, findFailures } from "./find-failures";
import { linesOf } from "./lines";
import { COUNTS_A_FAILURE, SUMMARY } from "./summaries";

const LONGEST_NAME = 200;
/** The least that a failure's details are cut to, where there is room for so much. */
const LEAST_DETAIL = 600;
const FEW_ERRORS = 3;
const ROOM_FOR_HEADINGS = 80;

/** The parts of a failed check's output that are needed to fix the work, within a limit of characters. */
export function failuresIn(output: string, most: number): string {
  if (output.length <= most) return output;
  const lines = linesOf(output);
  const found = findFailures(lines);
  const certain = found.filter(({ kind }) => kind !== "other");
  // The error that ended a run is near the end of the output. An unknown runner's first failures are near the start.
  const others = found
    .filter(({ kind }) => kind === "other")
    .filter((_, at, all) => at >= all.length - FEW_ERRORS || (certain.length === 0 && at < FEW_ERRORS));
  if (found.length === 0 || most < 2 * ROOM_FOR_HEADINGS) return tailOf(output, most);

  const summary = certain.length > 0 ? summaryWithin(lines, most / 4) : "";
  const ending = summary || `The output ends:\n${tailOf(output, most / (certain.length > 0 ? 5 : 2) - 20)}`;
  const room = most - ending.length - 1;
  const failures = describeFailures(certain, room);
  const errors = describeOthers(others, room - sizeOf(failures));
  return [...failures, ...errors, ending].join("\n");
}

/** A file of tests that could not be loaded is named too. */
export function failingNames(output: string): string[] {
  const tests = findFailures(linesOf(output)).filter(({ kind }) => kind === "test" || kind === "load");
  return [...new Set(tests.map(({ name }) => name))];
}

/** The first in detail, then the names of the next, and then how many are left. */
export function describeFailures(failures: Failure[], most: number): string[] {
  const names = failures.map(titleOf);
  const room = most - ROOM_FOR_HEADINGS;
  const forDetails = room - Math.min(sizeOf(names.slice(1)), room / 3);
  const forEach = Math.min(forDetails, Math.max(LEAST_DETAIL, forDetails / Math.min(failures.length, 5)));
  const detailed: string[] = [];
  let [shown, size] = [0, 0];
  for (const failure of failures) {
    const block = blockOf(failure, forEach);
    size += sizeOf(block);
    if (size > forDetails) break;
    detailed.push(...block);
    shown++;
  }
  const named = linesWithin(names.slice(shown), room - sizeOf(detailed));
  const left = failures.length - shown - named.length;
  return [
    ...detailed,
    ...(named.length > 0 ? [`${count(failures.length - shown, "more failure")}:`, ...named] : []),
    ...(left > 0 ? [`… and ${left.toLocaleString("en")} more, of ${count(failures.length, "failure")} in all.`] : []),
    ...(shown < failures.length ? [""] : []),
  ];
}

function describeOthers(errors: Failure[], most: number): string[] {
  const heading = "Errors in the output:";
  const forEach = (most - sizeOf([heading])) / errors.length;
  const blocks = errors.map((error) => blockOf(error, forEach)).filter((block) => sizeOf(block) <= forEach);
  return blocks.length > 0 ? [heading, ...blocks.flat()] : [];
}

function blockOf(failure: Failure, most: number): string[] {
  const title = titleOf(failure);
  const details = detailsWithin(failure.details, most - sizeOf([title, ""]));
  return [title, ...details, ""];
}

function titleOf({ kind, name }: Failure): string {
  // The name of an error is its message.
  return kind === "test" || kind === "load" ? `FAILED ${shorten(name, LONGEST_NAME)}` : name;
}

function summaryWithin(lines: string[], most: number): string {
  const all = lines.filter((line) => SUMMARY.test(line));
  const bad = all.filter((line) => COUNTS_A_FAILURE.test(line));
  const worthMost = sizeOf(all) > most && bad.length > 1 ? bad : all;
  return linesWithin(worthMost.reverse(), most).reverse().join("\n");
}

/** From the start of a line, unless that would lose most of it. */
function tailOf(output: string, most: number): string {
  if (most < 1) return "";
  const tail = output.slice(-Math.floor(most)).replace(/^[\udc00-\udfff]/, "");
  const start = tail.indexOf("\n") + 1;
  return start < tail.length / 2 ? tail.slice(start) : tail;
}
