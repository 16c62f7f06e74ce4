import { z } from "zod";
import { duration, flag, name } from "../board/fields";

/* Input fields that several operations share. */

export const id = z.string();

export const wait = duration.optional().describe("Hold the answer until it settles, or this many seconds pass.");

export const brief = flag.optional().describe("Shorten handoffs, commands and errors to their opening words.");

export const draft = flag.optional().describe("Save it without starting it.");

export const idempotencyKey = name(255)
  .optional()
  .describe("Repeating a request with the same key returns what it made the first time, and makes nothing new.");
