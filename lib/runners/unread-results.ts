import type { Outcome } from "../board/run";
import type { Children } from "../operations/live-job";
import { childrenText } from "./briefing-text";

const ROOM = 400_000;

/** A command or an external worker has no next turn in which to read results, so its handoff carries them on. */
export async function withChildrensResults(outcome: Outcome, children: Children): Promise<Outcome> {
  if (outcome.kind !== "handed_off" || !children.areOutstanding()) return outcome;
  await children.waitFor();
  const results = childrenText(children.take(), { room: ROOM, howToReadMore: "The rest is on its card." });
  return { ...outcome, handoff: { ...outcome.handoff, summary: `${outcome.handoff.summary}\n\n${results}`.trim() } };
}
