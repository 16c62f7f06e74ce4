import { z } from "zod";
import { duration, flag, name, text, wholeNumber } from "../board/fields";

/* Input fields that several operations share. */

export const id = z.string().describe("An id, or at least its first four characters.");

export const LONGEST_PAGE = 1_000;

export const wait = duration.optional().describe("Wait up to this many seconds for it to settle.");

export const brief = flag.optional().describe("Shorten handoffs, commands and errors to their opening words.");

export const draft = flag.optional().describe("Save it without starting it.");

export const shelved = flag.optional().describe("List what is shelved, in place of what is in use.");

export const idempotencyKey = name(255)
  .optional()
  .describe("Repeating a request with the same key returns what it made the first time, and makes nothing new.");

export const limit = wholeNumber(1)
  .refine((rows) => rows <= LONGEST_PAGE, `must be at most ${LONGEST_PAGE}`)
  .optional()
  .describe(`The most that one page holds, up to ${LONGEST_PAGE}. Default: the whole list.`);

export const cursor = text()
  .refine((value) => /^\d{1,15}$/.test(value), 'must be the "next" of the page before')
  .optional()
  .describe("The `next` of the page before.");

export const next = z.string().nullable().describe("The `cursor` for the following page. Null on the last.");

export const creator = text().optional().describe("The name of the token that created the swarm, or `owner`.");

export function search(where: string) {
  return text(1_000).optional().describe(`Text to find in ${where}, in any case. It has no wildcards.`);
}

/** A filter that takes one word or several, which a query separates with commas. */
export function anyOf<const Word extends string>(words: readonly Word[]) {
  const error = `must be one or more of ${words.join(", ")}`;
  const split = (value: unknown) => (typeof value === "string" ? value.split(",").map((word) => word.trim()) : value);
  return z
    .preprocess(split, z.array(z.enum(words, error), error))
    .optional()
    .describe("Any of these.");
}
