import type { Rehearsed } from "../../board/rehearsal";
import { firstLine, inBytes } from "../../board/words";
import { duration } from "../../contract/report-words";
import { indented, mark, oneLine, paint } from "../terminal";

const out = process.stdout;
const ROLES: Record<Rehearsed["role"], string> = { setup: "Setup", plan: "Plan's check", cards: "Cards' check" };
const NOTHING =
  "There is nothing to rehearse. A rehearsal needs worktrees, and then tries the setup, the plan's and the profiles' checks, and any check that three cards share.";
const EXPECTED = "It fails on the base. That does not stop the swarm, because the cards may be there to make it pass.";

export function describeRehearsal(results: Rehearsed[]): string {
  if (results.length === 0) return NOTHING;
  return `${paint("bold", "Rehearsal", out)}\n${results.map(describe).join("\n")}`;
}

function describe({ command, role, passed, holds, seconds, peakBytes, error }: Rehearsed): string {
  const taken = [duration(seconds), ...(peakBytes > 0 ? [inBytes(peakBytes)] : [])].join(", ");
  const symbol = mark(passed ? "done" : holds ? "failed" : "cancelled", out);
  const line = `  ${symbol} ${ROLES[role]}: ${oneLine(firstLine(command))} ${paint("dim", `(${taken})`, out)}`;
  return passed ? line : `${line}\n${indented(indented(holds ? (error ?? "") : EXPECTED))}`;
}
