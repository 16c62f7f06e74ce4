import { tally } from "../../contract/progress";
import type { CardView, SwarmResult } from "../../contract/views";
import { EXIT } from "../exit";
import { findSubject, isHeldAlone } from "../find";
import { type OutputOptions, performAndReturn } from "../output";
import { attendRehearsal } from "../run/rehearsal";
import { printable, warn } from "../terminal";

/** A verb that a card does not have applies to the card's swarm. */
const VERBS = {
  start: { swarm: "startSwarm", card: "queueCard", done: "Started" },
  retry: { swarm: "retrySwarm", card: "retryCard", done: "Retried" },
  cancel: { swarm: "cancelSwarm", card: "cancelCard", done: "Cancelled" },
  pause: { swarm: "pauseSwarm", card: undefined, done: "Paused" },
  resume: { swarm: "resumeSwarm", card: undefined, done: "Resumed" },
} as const;

/** Returns the exit code. */
export async function control(
  verb: keyof typeof VERBS,
  name: string,
  options: OutputOptions & { skipCancelled?: boolean; timeout?: number },
): Promise<number> {
  const { swarm, card, done } = VERBS[verb];
  const changed = await performAndReturn<CardView | SwarmResult>(options, async (client) => {
    const subject = await findSubject(client, name);
    const { kind, id, swarmId } = subject;
    const faults = verb === "retry" ? (await client.getStatus({})).config.faults : [];
    if (faults.length > 0)
      console.error(printable(`The config is faulty, so its last good version applies.\n${faults.join("\n")}`));
    if (kind === "card" && card && !(verb === "retry" && (await isHeldAlone(client, subject)))) {
      const result = await client[card]({ id });
      return { result, sentence: `${done} ${result.key}. ${result.waitingOn?.text ?? ""}`.trim() };
    }
    const input = { id: swarmId, skipCancelled: options.skipCancelled };
    const result = await client[swarm](input);
    // Some are found only as it starts, such as changes that its cards will not see.
    if (verb === "start") warn(result.warnings);
    const waiver = verb === "resume" && result.rehearsal?.status === "waived" ? " Its rehearsal is waived." : "";
    return { result, sentence: `${done} the swarm "${result.title}": ${tally(result)}.${waiver}` };
  });
  return verb === "cancel" || verb === "pause" ? EXIT.done : attendRehearsal(changed, options.timeout);
}
