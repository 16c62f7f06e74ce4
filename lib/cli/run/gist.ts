import { firstLine, list } from "../../board/words";
import { failingNames } from "../../checks/output/failures";
import { holdingFlags, stageOf, trustNote } from "../../contract/progress";
import type { CardView } from "../../contract/views";

/** A card in a line. A result that is not yet trusted must not read like one that is. */
export function gist(card: CardView): string {
  const { handoff, error, waitingOn, status, activity } = card;
  const tagged = (tag: string | undefined, text: string) => (tag ? `[${tag}] ${text}`.trimEnd() : text);
  if (card.dropped) return tagged("dropped", error ?? "");
  if (status === "running") return tagged(stageOf(card), activity ?? "") || status;
  const doubt = holdingFlags(card).length > 0 ? `, ${trustNote(card)}` : "";
  if (status === "review") return tagged(`awaits review${doubt}`, firstLine(handoff?.summary ?? ""));
  if (status !== "done" || !handoff) return (error && causeIn(error)) ?? waitingOn?.text ?? status;
  return tagged(trustNote(card), firstLine(handoff.summary));
}

/** A line has no room for what a check prints before its failures, such as npm's account of the script. */
function causeIn(error: string): string {
  const failing = failingNames(error).map((name) => `"${name}"`);
  return failing.length > 0 ? `${firstLine(error)} ${list(failing)}` : error.replace(/^> .*\n/gm, "");
}
