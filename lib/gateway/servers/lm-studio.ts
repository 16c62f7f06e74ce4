import { z } from "zod";
import { type Ask, type LocalServer, WANTED_CONTEXT } from "./local-server";

/** What it gives a model that it loads because a request named it. */
const DEFAULT_CONTEXT = 4096;

const modelsSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      state: z.string(),
      max_context_length: z.number().optional(),
      loaded_context_length: z.number().optional(),
    }),
  ),
});

export const lmStudio: LocalServer = {
  recognise: async ({ ask }) => Boolean((await ask("/api/v0/models", modelsSchema))?.data.length),

  async context({ model, context = WANTED_CONTEXT }, { ask }) {
    const found = await find(model, ask);
    if (!found || found.state === "loaded") return found?.loaded_context_length;
    const wanted = Math.min(context, found.max_context_length ?? context);
    await ask("/api/v1/models/load", z.unknown(), { model, context_length: wanted });
    return (await find(model, ask))?.loaded_context_length ?? Math.min(wanted, DEFAULT_CONTEXT);
  },

  advice: {
    context: "Load the model in LM Studio with a larger context length.",
    tools: "Use a model that LM Studio marks as trained for tool use.",
  },
};

async function find(model: string, ask: Ask) {
  return (await ask("/api/v0/models", modelsSchema))?.data.find(({ id }) => id === model);
}
