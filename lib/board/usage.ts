import { z } from "zod";

export const usageSchema = z
  .object({
    inputTokens: z.number().describe("Includes the cached ones."),
    outputTokens: z.number(),
    cachedTokens: z.number(),
    usd: z.number().nullable().describe("Null when Muster cannot know the cost."),
  })
  .meta({ id: "Usage" });

export type Usage = z.infer<typeof usageSchema>;

/** One answered request to a model. */
export interface ModelRequest extends Usage {
  runId: string;
  model: string;
  startedAt: number;
  endedAt: number;
}

/** With no request to go by, the cost is unknown rather than zero: a command may spend money that Muster cannot see. */
export function totalUsage(requests: Usage[]): Usage {
  const sum = (field: keyof Usage) => requests.reduce((total, usage) => total + (usage[field] ?? 0), 0);
  const priced = requests.length > 0 && requests.every((usage) => usage.usd !== null);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cachedTokens: sum("cachedTokens"),
    usd: priced ? sum("usd") : null,
  };
}
