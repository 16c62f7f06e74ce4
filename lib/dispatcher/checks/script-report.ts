import type { Swarm } from "../../board/swarm";
import { firstLine, shorten } from "../../board/words";
import { couldNotStart } from "../../checks/output/causes";
import { failuresIn } from "../../checks/output/failures";
import type { ScriptResult } from "../../runners/script";

const KEPT_CHARACTERS = 20_000;
/** A briefing shows 6,000 characters of an error. */
const TOLD_CHARACTERS = 4000;

export interface ScriptReport {
  /** All that it printed. */
  log: string;
  /** What of that goes on record: its end or, if it failed, its failures. */
  output: string;
  /** If it failed, the words that finish "The check …" or "The setup …". */
  error: string | undefined;
  /** Set where it is not that the check ran and said no. */
  cause?: "setup" | "start" | "timeout";
  /** It passed only when it was run again, and this is how it failed at first. */
  firstLog?: string;
}

export function reportOf(command: string, script: ScriptResult & { kind: "ended" }, { setup }: Swarm): ScriptReport {
  const { output: log, failure, inSetup } = script;
  if (!failure) return { log, output: tailOf(log, KEPT_CHARACTERS), error: undefined };
  const subject = inSetup
    ? `${quoted(command)} could not run, because the setup ${quoted(setup ?? "")}`
    : quoted(command);
  const error = `${subject} ${failure}${log ? `:\n${failuresIn(log, TOLD_CHARACTERS)}` : "."}`;
  return { log, output: failuresIn(log, KEPT_CHARACTERS), error, cause: causeOf(script) };
}

/** A failed check is run once more, since a flake would otherwise cost an attempt. */
export async function withSecondChance<Report extends ScriptReport>(
  run: (isRepeat: boolean) => Promise<Report>,
): Promise<Report> {
  const first = await run(false);
  if (!first.error || first.cause === "timeout") return first;
  const second = await run(true);
  return second.error || first.cause === "setup" ? second : { ...second, firstLog: first.log };
}

export function quoted(command: string): string {
  return `\`${shorten(firstLine(command), 200)}\``;
}

function causeOf({ failure = "", inSetup, output }: ScriptResult & { kind: "ended" }): ScriptReport["cause"] {
  if (failure.startsWith("timed out")) return "timeout";
  if (inSetup) return "setup";
  return /^could not start|code 12[67]$/.test(failure) || couldNotStart(output) ? "start" : undefined;
}

function tailOf(text: string, most: number): string {
  return text.length <= most ? text : `…${text.slice(-most).toWellFormed()}`;
}
