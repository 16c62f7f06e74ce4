import { findCard } from "../find";
import { perform, type VerbOptions } from "./verb";

export function permit(card: string, options: VerbOptions & { deny?: boolean }): Promise<void> {
  return perform(options, async (client) => {
    const { id, key, waitingOn } = await client.getCard({ id: (await findCard(client, card)).id });
    const action = waitingOn?.text;
    const result = await client.permitCard({ id, allow: !options.deny, action });
    return { result, sentence: `${options.deny ? "Denied" : "Allowed"} for ${key}: ${action}` };
  });
}
