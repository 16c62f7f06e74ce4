import { findCard } from "../find";
import { type OutputOptions, perform } from "../output";

export function link(name: string, after: string, options: OutputOptions & { remove?: boolean }): Promise<void> {
  return perform(options, async (client) => {
    const [card, earlier] = await Promise.all([findCard(client, name), findCard(client, after)]);
    const result = await client[options.remove ? "unlinkCard" : "linkCard"]({ id: card.id, after: earlier.id });
    return { result, sentence: `${card.name} ${options.remove ? "no longer" : "now"} comes after ${earlier.name}.` };
  });
}
