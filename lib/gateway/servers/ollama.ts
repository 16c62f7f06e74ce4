import { z } from "zod";
import { type Ask, type LocalServer, WANTED_CONTEXT } from "./local-server";

/** What Ollama gives a model on a machine with little video memory. */
const DEFAULT_CONTEXT = 4096;

const detailsSchema = z.object({
  parameters: z.string().optional(),
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).optional(),
});

const runningSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

export const ollama: LocalServer = {
  recognise: async ({ ask }) => Boolean(await ask("/api/version", z.object({ version: z.string() }))),

  callsTools: async (model, { ask }) =>
    (await ask("/api/show", detailsSchema, { model }))?.capabilities?.includes("tools") ?? true,

  async context({ model, context, setsContext }, { ask }) {
    const details = await ask("/api/show", detailsSchema, { model });
    if (!details) return undefined;
    const trained = Object.entries(details.model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key));
    const most = Number(trained?.[1]) || Number.POSITIVE_INFINITY;
    const ofModelfile = Number(/^num_ctx\s+(\d+)/m.exec(details.parameters ?? "")?.[1]) || undefined;
    if (setsContext) {
      return Math.min(most, context ?? ofModelfile ?? Math.max(WANTED_CONTEXT, (await loadedContext(model, ask)) ?? 0));
    }
    // Ollama reports its default only for a loaded model. A request with no prompt makes it load the model.
    await ask("/api/generate", z.unknown(), { model });
    return (await loadedContext(model, ask)) ?? Math.min(most, ofModelfile ?? DEFAULT_CONTEXT);
  },

  advice: {
    context:
      'Raise the model\'s "context" in the config or, for an agent program, start Ollama with a larger OLLAMA_CONTEXT_LENGTH. If the model takes no more, use another.',
    tools: "Use a model for which `ollama show` lists the capability tools.",
  },
};

async function loadedContext(model: string, ask: Ask): Promise<number | undefined> {
  const running = await ask("/api/ps", runningSchema);
  return running?.models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
}
