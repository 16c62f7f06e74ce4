import { tally } from "../../contract/progress";
import { findSubject } from "../find";
import { type OutputOptions, perform } from "../output";

/** A verb that a card does not have applies to the card's swarm. */
const VERBS = {
  start: { swarm: "startSwarm", card: "queueCard", done: "Started" },
  retry: { swarm: "retrySwarm", card: "retryCard", done: "Retried" },
  cancel: { swarm: "cancelSwarm", card: "cancelCard", done: "Cancelled" },
  pause: { swarm: "pauseSwarm", card: undefined, done: "Paused" },
  resume: { swarm: "resumeSwarm", card: undefined, done: "Resumed" },
} as const;

export function control(verb: keyof typeof VERBS, name: string, options: OutputOptions): Promise<void> {
  const { swarm, card, done } = VERBS[verb];
  return perform(options, async (client) => {
    const { kind, id, swarmId } = await findSubject(client, name);
    if (kind === "card" && card) {
      const result = await client[card]({ id });
      return { result, sentence: `${done} ${result.key}. ${result.waitingOn?.text ?? ""}`.trim() };
    }
    const result = await client[swarm]({ id: swarmId });
    return { result, sentence: `${done} the swarm "${result.title}": ${tally(result.counts)}.` };
  });
}
