import { findSwarmId } from "../find";
import { perform, type VerbOptions } from "./verb";

export function adoptConfig(name: string, options: VerbOptions): Promise<void> {
  return perform(options, async (client) => {
    const result = await client.adoptConfig({ id: await findSwarmId(client, name) });
    return { result, sentence: `"${result.title}" uses the config as it is now, from each card's next run.` };
  });
}
