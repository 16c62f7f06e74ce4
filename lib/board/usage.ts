import { z } from "zod";

export const usageSchema = z
  .object({
    inputTokens: z.number().describe("Includes the cached ones."),
    outputTokens: z.number(),
    cachedTokens: z.number(),
    usd: z.number().nullable().describe("Null when Muster cannot know the cost."),
    knownUsd: z.number().optional().describe("If only a part of the cost is known, that part."),
  })
  .meta({ id: "Usage" });

export type Usage = z.infer<typeof usageSchema>;

/** One request to a model that was answered, in whole or in part. */
export interface ModelRequest extends Usage {
  swarmId: string;
  cardId: string;
  runId: string;
  model: string;
  /** The endpoint's URL. Null for usage that an agent program reports under its own login. */
  url: string | null;
  /** The model was not the first of the run's chain. */
  fallback: boolean;
  /** The server gave no token counts. Muster's estimate counts against the budgets, but the cost is shown as unknown. */
  estimated: boolean;
  startedAt: number;
  endedAt: number;
}

/** What is summed: one request, or several that are alike in whether their cost is known. */
export type Metered = Usage & Pick<ModelRequest, "estimated">;

function isPriced({ usd, estimated }: Metered): boolean {
  return usd === 0 || (usd !== null && !estimated);
}

/** With no request to go by, the cost is unknown rather than zero: a command may spend money that Muster cannot see. */
export function totalUsage(requests: Metered[]): Usage {
  const sum = (field: `${"input" | "output" | "cached"}Tokens`) =>
    requests.reduce((total, usage) => total + usage[field], 0);
  const known = requests.length > 0 && requests.every(isPriced);
  const knownUsd = requests.filter(isPriced).reduce((total, { usd }) => total + (usd ?? 0), 0);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cachedTokens: sum("cachedTokens"),
    usd: known ? knownUsd : null,
    ...(!known && knownUsd > 0 && { knownUsd }),
  };
}
