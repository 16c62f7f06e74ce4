import { type Passage, seconds, terms } from "../../../board/prose";
import { EXIT } from "../../exit";
import { UNWATCHED_SECONDS } from "../../run/rehearsal";

/** By the command as it is typed. */
export type Details = Record<string, Passage[]>;

export function exitCodes(meanings: Partial<Record<keyof typeof EXIT, string>>): Passage {
  const rows = Object.entries(meanings).map(([name, meaning]) => [EXIT[name as keyof typeof EXIT], meaning]);
  return terms("Exit code", "Meaning", Object.fromEntries(rows));
}

export const EXITS_AS_RUN = "The result and the exit codes are those of `muster run`.";

export const WAITS_FOR_REHEARSAL =
  "If this starts a rehearsal, the command waits for it as `muster run --detach` does.";

export const HOW_REHEARSAL_IS_AWAITED = `With \`--detach\`, the command still waits for the rehearsal: until it ends in a terminal, and for ${seconds(UNWATCHED_SECONDS)} anywhere else. \`--timeout\` sets another limit. If the rehearsal is not over by then, the command says so and exits ${EXIT.done}. Ctrl-C ends only the wait.`;
