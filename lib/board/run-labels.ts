import type { Card } from "./card";
import type { Event } from "./event";
import type { Run } from "./run";

type PastEvent = Pick<Event, "type" | "data">;

/** What each of a card's runs was for. An attempt's number counts only failures, so many runs can share one. */
export function labelsOf({
  runs,
  events,
  each,
  bestOf,
}: Pick<Card, "each" | "bestOf"> & {
  runs: Pick<Run, "purpose" | "attempt">[];
  events: PastEvent[];
}): string[] {
  const starts = causedStarts(events);
  let [reworks, followUps] = [0, 0];
  let work = "";
  return runs.map(({ purpose, attempt }, index) => {
    if (purpose === "review") return bestOf ? "Judge" : "Review";
    // Retention may have deleted the events.
    const { step = "work", cause } = (starts.length === runs.length && starts[index]) || {};
    if (each) return "Items";
    if (bestOf) return step === "merge" ? "Winner" : "Candidates";
    if (step === "merge") return "Merge";
    if (step === "check") return "Check";
    if (cause === "card.changes_requested") work = `Rework ${++reworks}`;
    else if (cause === "card.reopened") work = `Follow-up ${++followUps}`;
    else if (cause === "card.conflicted") work = "After the conflict";
    else if (runs[index - 1]?.attempt !== attempt || !work) work = `Attempt ${attempt}`;
    return work;
  });
}

const SENDINGS: PastEvent["type"][] = ["card.changes_requested", "card.reopened", "card.conflicted"];

/** Each start, with what had sent the card back to its worker since the one before. */
function causedStarts(events: PastEvent[]): { step?: unknown; cause?: PastEvent["type"] }[] {
  let cause: PastEvent["type"] | undefined;
  return events.flatMap(({ type, data }) => {
    if (SENDINGS.includes(type)) cause = type;
    if (type !== "card.started") return [];
    const start = { step: data.step, cause };
    cause = undefined;
    return start;
  });
}
