import { InvalidArgumentError } from "commander";
import type { z } from "zod";
import { tokenLimit, usdLimit } from "../board/budget";
import { MOST_CANDIDATES, writtenBestOf } from "../board/fan-out";
import { amount, duration, timeLimit, wholeNumber } from "../board/fields";

export const parseWorkers = parserOf(wholeNumber(1));
export const parseTokens = parserOf(wholeNumber(1));
export const parseLimit = parserOf(wholeNumber(1).refine((rows) => rows <= 1000, "must be at most 1000"));
export const parseLine = parserOf(wholeNumber(0));
export const parseUsd = parserOf(amount);
export const parseTokenLimit = parserOf(tokenLimit);
export const parseUsdLimit = parserOf(usdLimit);
export const parseDuration = parserOf(timeLimit);
export const parsePort = parserOf(wholeNumber(0).refine((port) => port <= 65_535, "must be at most 65535"));

/** With no unit it would be seconds, and whoever writes 30 means days. */
export function parseAge(text: string): number {
  if (/^0$|[a-z]$/i.test(text)) return parserOf(duration)(text);
  throw new InvalidArgumentError("It must have a unit, as in 30d.");
}

/** A number, or profiles with commas between. */
export function parseBestOf(text: string): number | string[] {
  const result = writtenBestOf.safeParse(text.includes(",") ? text.split(",").map((name) => name.trim()) : text);
  if (result.success) return result.data;
  throw new InvalidArgumentError(
    `It must be a number from 2 to ${MOST_CANDIDATES}, or that many profiles, as in a,b,c.`,
  );
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function parserOf<Value>(field: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = field.safeParse(text);
    if (result.success) return result.data;
    throw new InvalidArgumentError(`It ${result.error.issues[0]?.message}.`);
  };
}
