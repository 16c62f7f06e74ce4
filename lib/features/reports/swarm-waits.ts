import type { WaitCause } from "../../contract/reports";
import type { PastEvent } from "./history";
import { type Cover, coversOf } from "./intervals";

export type Layer = [WaitCause, Cover];

/** What held every card of a swarm at once. */
export function holdsOnCards(events: PastEvent[]): Layer[] {
  return [
    ...layersOf(events, /^swarm\.(paused|resumed|revived)$/, ({ type }) => (type === "swarm.paused" ? "paused" : null)),
    ...layersOf(events, /^swarm\.rehears(ing|ed)$/, ({ type, data }) => {
      if (type === "swarm.rehearsing") return "rehearsal";
      return data.status === "held" ? "person" : null;
    }),
  ];
}

/** What kept a swarm from its end, once its last card had ended. A person had flags to accept, or went on to drop a card. */
export function holdsOnEnd(events: PastEvent[]): Layer[] {
  return [
    ...layersOf(events, /^swarm\.check(ing|ed)$/, ({ type }) => (type === "swarm.checking" ? "final_check" : null)),
    ...layersOf(events, /^swarm\.(settled|revived)$/, ({ data }) =>
      data.status === "needs_you" || data.status === "done" ? "review" : null,
    ),
  ];
}

function layersOf(events: PastEvent[], types: RegExp, waitAfter: (event: PastEvent) => WaitCause | null): Layer[] {
  const turns = events.filter(({ type }) => types.test(type));
  return [...coversOf(turns.map((event) => ({ at: event.at, state: waitAfter(event) })))];
}
