import { z } from "zod";
import type { Ask, LocalServer } from "./local-server";

const propertiesSchema = z.object({
  default_generation_settings: z.object({ n_ctx: z.number().optional() }),
  chat_template_caps: z.object({ supports_tool_calls: z.boolean().optional() }).optional(),
});

export const llamaCpp: LocalServer = {
  recognise: async ({ ask, models }) =>
    models[0]?.owned_by === "llamacpp" || Boolean(await ask("/props", propertiesSchema)),

  // With a template that knows no tools, it leaves them out of the prompt and says nothing.
  callsTools: async (model, { ask }) =>
    (await propertiesOf(model, ask))?.chat_template_caps?.supports_tool_calls ?? true,

  async context({ model }, { ask, models }) {
    const listed = models.find(({ id }) => id === model) ?? models[0];
    return (await propertiesOf(model, ask))?.default_generation_settings.n_ctx || listed?.meta?.n_ctx;
  },

  advice: {
    context: "Start llama-server with a larger --ctx-size.",
    tools: "Start llama-server with --jinja, on a model whose chat template has tools.",
  },
};

/** A router of several models has no context of its own, and must be asked about one by name. */
async function propertiesOf(model: string, ask: Ask) {
  const plain = await ask("/props", propertiesSchema);
  if (plain?.default_generation_settings.n_ctx) return plain;
  return ask(`/props?model=${encodeURIComponent(model)}`, propertiesSchema);
}
