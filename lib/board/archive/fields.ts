import { z } from "zod";

/* The kinds of value in an archive. A program writes archives, so each value has only one spelling. */

/** Ids become the names of files and git branches, so only ids in Muster's own format are accepted. */
export const id = z.string().regex(/^[a-z][a-z0-9]{10}$/, "must be an id of 11 small letters and digits");

/** Milliseconds since 1970, up to the last that a `Date` can hold. */
export const time = z.number().min(0).max(8.64e15);

export const tally = z.int().min(0);
export const limit = z.int().min(1).nullable();
export const quantity = z.number().min(0);
export const optionalText = z.string().nullable();

/** A commit is passed on git's command line, so its format is checked strictly. */
export const commit = z.string().regex(/^[0-9a-f]{40,64}$/, "must be the whole hash of a commit");

export const filePath = z.string().describe("From the top of Muster's home.");
export const policyNumber = tally.describe("Its place in `policies`, from 0.");

export const budget = { budgetTokens: quantity.nullable(), budgetUsd: quantity.nullable() };
