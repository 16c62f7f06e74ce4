import { findCard } from "./find-card";
import { perform, type VerbOptions } from "./verb";

const SENTENCES = {
  answerCard: (key: string) => `Answered ${key}, which can now carry on.`,
  steerCard: (key: string) => `Told ${key}. Its agent reads this before its next turn.`,
};

/** `muster answer` and `muster steer`. */
export function tell(verb: keyof typeof SENTENCES, card: string, text: string, options: VerbOptions): Promise<void> {
  return perform(options, async (client) => {
    const { id, key } = await findCard(client, card);
    return { result: await client[verb]({ id, text }), sentence: SENTENCES[verb](key) };
  });
}
