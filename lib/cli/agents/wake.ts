import { perform, type VerbOptions } from "./verb";

export function wake(name: string, options: VerbOptions): Promise<void> {
  return perform(options, async (client) => ({
    result: await client.wakeProfile({ name }),
    sentence: `The profile "${name}" starts cards again.`,
  }));
}
