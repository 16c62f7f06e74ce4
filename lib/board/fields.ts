import parseSize from "filesize-parser";
import parseDuration from "parse-duration";
import { z } from "zod";
import { splitGlobs } from "./globs";
import { MEGABYTE } from "./limits";

/*
 * The kinds of value that plans and configs are made of. Each accepts the ways in which people write it, and its
 * error finishes the sentence `"workers" …`.
 */

const DECIMAL = /^\s*-?\d+(\.\d+)?\s*$/;
const WITH_UNITS = /^(\s*\d+(\.\d+)?\s*(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?))+\s*$/i;

const asText = (value: unknown) => (typeof value === "number" || typeof value === "boolean" ? String(value) : value);
const asNumber = (value: unknown) => (typeof value === "string" && DECIMAL.test(value) ? Number(value) : value);

/** A whole number has no decimals, so a mark between groups of three digits can only be a thousands separator. */
const GROUPED = /^\s*[1-9]\d{0,2}([,_' \u00a0\u202f]\d{3})+\s*$|^\s*[1-9]\d{0,2}(\.\d{3}){2,}\s*$/;
const AMBIGUOUS_COMMA = /(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])/;

function asWholeNumber(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return asNumber(GROUPED.test(value) ? value.replace(/\D/g, "") : value.replace(",", "."));
}

function withDecimalPoint(value: unknown, context: z.RefinementCtx): unknown {
  if (typeof value !== "string") return value;
  if (!AMBIGUOUS_COMMA.test(value)) return asNumber(value.replace(/(?<=\d),(?=\d)/g, "."));
  context.addIssue("must be written like 1500 or 1.5, because a comma could mark either thousands or decimals");
  return z.NEVER;
}

export function text(most?: number) {
  const anyLength = z.string("must be text").refine((value) => !value.includes("\0"), "must have no NUL character");
  return z.preprocess(asText, most ? anyLength.max(most, `must have at most ${most} characters`) : anyLength);
}

export function nonBlank(most?: number) {
  return text(most).refine((value) => value.trim() !== "", "must not be empty");
}

export function name(most: number) {
  const error = `must be one line of text, of at most ${most} characters`;
  const line = z.string(error).trim().min(1, error).max(most, error);
  return z.preprocess(
    asText,
    line.refine((value) => !/\p{Cc}/u.test(value), error),
  );
}

export function wholeNumber(least?: number) {
  const error = least === undefined ? "must be a whole number" : `must be a whole number, ${least} or more`;
  return z.preprocess(asWholeNumber, least === undefined ? z.int(error) : z.int(error).min(least, error));
}

export const amount = z.preprocess(
  withDecimalPoint,
  z.number("must be a number").min(0, "must be a number, 0 or more"),
);

const bare = (word: string) =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[-_\s]/g, "");

const TRUTHS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

export const flag = z.preprocess(
  (value) => (typeof value === "string" ? (TRUTHS[bare(value)] ?? value) : value),
  z.boolean("must be true or false"),
);

export function oneOf<const Word extends string>(...words: [Word, ...Word[]]) {
  return z.preprocess(
    (value) => (typeof value === "string" ? (words.find((word) => bare(word) === bare(value)) ?? value) : value),
    z.enum(words, `must be ${words.join(" or ")}`),
  );
}

/** A list, or a single item that stands for a list of one. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

/** A list of globs, in which one entry may hold several with commas between. */
export function globList(most: number) {
  const split = (entry: unknown) => {
    const globs = typeof entry === "string" ? splitGlobs(entry) : [entry];
    // An entry that names nothing is refused, rather than taken for a list of no files.
    return globs.length > 0 ? globs : [""];
  };
  return z.preprocess((value) => [value].flat().flatMap(split), z.array(name(most)));
}

const DURATION_ERROR = "must be a number of seconds, or a time such as 90s, 10m or 1.5h";

/** Reads as seconds. */
export const duration = z.union([z.number(), z.string()], DURATION_ERROR).transform((value, context) => {
  const written = withDecimalPoint(value, context);
  const seconds = typeof written === "string" && WITH_UNITS.test(written) ? parseDuration(written, "s") : written;
  if (typeof seconds === "number" && seconds >= 0) return seconds;
  context.addIssue({ code: "custom", message: DURATION_ERROR });
  return z.NEVER;
});

export const timeLimit = duration.refine((seconds) => seconds > 0, "must be longer than zero");

const SIZE_ERROR = "must be a size with its unit, such as 512MB or 1.5GB, or 0 to turn it off";
const SIZE = /^\s*\d*\.?\d+\s*([kmgtp]i?b?)\s*$/i;

/** Parses to bytes. A kilobyte is 1,024 bytes however it is spelt. A small number with no unit is taken to be a mistake. */
export const size = z.union([z.number(), z.string()], SIZE_ERROR).transform((value, context) => {
  const written = withDecimalPoint(value, context);
  // The parser would take "Gb" for gigabits.
  if (typeof written === "string" && SIZE.test(written))
    return parseSize(written.trim().toLowerCase().replace("i", ""));
  if (typeof written === "number" && (written === 0 || written >= MEGABYTE)) return written;
  context.addIssue({ code: "custom", message: SIZE_ERROR });
  return z.NEVER;
});

export const webAddress = z.url({
  protocol: /^https?$/,
  error: "must be an address that starts with http:// or https://",
});
