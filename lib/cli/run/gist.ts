import { fansOut } from "../../board/fan-out";
import { firstLine, list } from "../../board/words";
import { failingNames } from "../../checks/output/failures";
import { awaitsChoice, hasLost, shapeOf, wordFor } from "../../contract/fan-out";
import { holdingFlags, stageOf, trustNote } from "../../contract/progress";
import type { CardView } from "../../contract/views";

/** A card in a line. A result that is not yet trusted must not read like one that is. */
export function gist(card: CardView): string {
  const { handoff, error, waitingOn, status, activity } = card;
  const tagged = (tag: string | undefined, text: string) => (tag ? `[${tag}] ${text}`.trimEnd() : text);
  if (card.dropped) return tagged("dropped", error ?? "");
  if (card.role === "runner_up") return tagged(wordFor(card), firstLine(handoff?.summary ?? ""));
  if (hasLost(card)) return tagged(wordFor(card), causeIn(error ?? ""));
  if (awaitsChoice(card)) return tagged(shapeOf(card), "It awaits your choice.");
  if (status === "running" && fansOut(card)) return tagged(shapeOf(card), stageOf(card) ?? "");
  if (status === "running") return tagged(stageOf(card), activity ?? "") || status;
  const doubt = holdingFlags(card).length > 0 ? `, ${trustNote(card)}` : "";
  if (status === "review") return tagged(`awaits review${doubt}`, firstLine(handoff?.summary ?? ""));
  if (status !== "done" || !handoff) return (error && causeIn(error)) ?? waitingOn?.text ?? status;
  const place = card.role === "winner" ? "winner" : card.role === "candidate" ? "candidate" : shapeOf(card);
  return tagged([place, trustNote(card)].filter(Boolean).join(", "), firstLine(handoff.summary));
}

/** A line has no room for what a check prints before its failures, such as npm's account of the script. */
function causeIn(error: string): string {
  const failing = failingNames(error).map((name) => `"${name}"`);
  return failing.length > 0 ? `${firstLine(error)} ${list(failing)}` : error.replace(/^> .*\n/gm, "");
}
