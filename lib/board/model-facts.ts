import { z } from "zod";
import { PROVIDER_NAMES } from "./providers";

const sourceSchema = z.enum(["config", "server", "catalogue"]);

/** What Muster knows of a model, and where each figure came from. */
export const modelFactsSchema = z
  .object({
    model: z.string().describe("endpoint/model"),
    provider: z.enum(PROVIDER_NAMES).nullable(),
    context: z.object({ tokens: z.number(), source: sourceSchema }).nullable(),
    price: z
      .object({ input: z.number(), output: z.number(), source: sourceSchema })
      .nullable()
      .describe("USD per million tokens."),
  })
  .meta({ id: "ModelFacts" });

export type ModelFacts = z.infer<typeof modelFactsSchema>;

export const FIGURE_SOURCES: Record<z.infer<typeof sourceSchema>, string> = {
  config: "from the config",
  server: "from the server",
  catalogue: "from the catalogue",
};

export function describeContext(tokens: number): string {
  return `${tokens.toLocaleString("en")} tokens`;
}

export function describePrice({ input, output }: { input: number; output: number }): string {
  if (input === 0 && output === 0) return "Free";
  const dollars = (usd: number) => `$${usd.toLocaleString("en", { maximumSignificantDigits: 4 })}`;
  return `${dollars(input)} in and ${dollars(output)} out, per million tokens`;
}
