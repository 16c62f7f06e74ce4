import type { LocalServer } from "./local-server";

export const vllm: LocalServer = {
  recognise: async ({ models }) => models.some(({ max_model_len }) => max_model_len),

  // An adapter is listed with no length of its own, beside the model that it adapts.
  context: async ({ model }, { models }) =>
    models.find(({ id }) => id === model)?.max_model_len ?? models[0]?.max_model_len ?? undefined,

  advice: {
    context: "Start vLLM with a larger --max-model-len.",
    tools: "Start vLLM with --enable-auto-tool-choice, and the --tool-call-parser that fits the model.",
  },
};
