import { findCard } from "../find";
import { perform, type VerbOptions } from "./verb";

const SENTENCES = {
  answerCard: (key: string) => `Answered ${key}, which can now carry on.`,
  steerCard: (key: string) => `Told ${key}. Its agent reads this before its next turn.`,
  requestChanges: (key: string) => `Sent ${key} back to its worker.`,
  commentCard: (key: string) => `Commented on ${key}.`,
};

/** `muster answer`, `muster steer`, `muster comment` and `muster request-changes`. */
export function tell(verb: keyof typeof SENTENCES, card: string, text: string, options: VerbOptions): Promise<void> {
  return perform(options, async (client) => {
    const { id, name } = await findCard(client, card);
    return { result: await client[verb]({ id, text }), sentence: SENTENCES[verb](name) };
  });
}
