import { perform, type VerbOptions } from "./verb";

export function adoptConfig(id: string, options: VerbOptions): Promise<void> {
  return perform(options, async (client) => {
    const result = await client.adoptConfig({ id });
    return { result, sentence: `"${result.title}" uses the config as it is now, from each card's next run.` };
  });
}
