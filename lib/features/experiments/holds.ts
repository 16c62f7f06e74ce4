import type { Experiment } from "../../board/experiment";
import type { Waiting } from "../../board/waiting";
import type { ExperimentHold } from "../../contract/experiments";
import type { Services } from "../../operations/call";
import { explainer } from "../../scheduler/reasons";

/** These waits end by themselves, or only follow from what holds another card. */
const IN_DUE_COURSE: Waiting["kind"][] = ["phase", "after", "sequence", "stopping", "rehearsal"];

/** The oldest that is running. */
export function nextExperiment({ store, dispatcher }: Services) {
  return store.experiments.states().findLast(({ id, status }) => status === "running" && dispatcher.serves(id));
}

/** Explains why a running experiment has no trial at work. */
export function holdOn({ id, status, swarmId }: Experiment, services: Services): ExperimentHold | null {
  const { store, dispatcher } = services;
  if (status !== "running") return null;
  if (!dispatcher.serves(id))
    return { kind: "dispatcher", text: "Waiting for `muster serve` or `muster resume` to carry it on." };
  // If an older experiment is resumed, the trial that is under way finishes first.
  const atWork = store.experiments
    .states()
    .findLast((each) => each.swarmId !== null && each.status === "running" && dispatcher.serves(each.id));
  const first = atWork ?? nextExperiment(services);
  if (first && first.id !== id) {
    const text = `Waiting for "${first.title}", since experiments run one at a time. Pause or cancel that one to go first.`;
    return { kind: "experiment", text, experimentId: first.id };
  }
  return swarmId === null ? null : holdOnTrial(swarmId, services);
}

function holdOnTrial(swarmId: string, { store, dispatcher, clock }: Services): ExperimentHold | null {
  const node = dispatcher.scheduler.graph.swarms.get(swarmId);
  if (node?.swarm.status !== "running" || node.busy > 0) return null;
  const explain = explainer(dispatcher.scheduler, clock.now(), store.cards.get);
  for (const card of store.cards.ofSwarm(swarmId)) {
    const waiting = explain(card);
    if (waiting && !IN_DUE_COURSE.includes(waiting.kind))
      return {
        kind: waiting.kind,
        text: `Nothing is at work in "${store.swarms.get(swarmId).title}". ${waiting.text}`,
      };
  }
  return null;
}
