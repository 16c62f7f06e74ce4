import type { Unsupported } from "../config/document/check";

/** Each promises a safeguard, so a plan that asks for one is refused rather than run without it. */
export const UNSUPPORTED: Unsupported = {
  check: "Add a card that runs the check after this one.",
  output: "Add a card that checks the data after this one.",
  review: "Put the cards that follow in a phase with `approve: true`.",
  owns: "Put cards that change the same files in a sequential phase.",
};
