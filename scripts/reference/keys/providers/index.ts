import { prose } from "../../prose";
import { sectionsPage } from "../section";
import { programTopics } from "./agent-programs";
import { answersTopic } from "./answers";
import { serverTopics } from "./model-servers";

export const providersPage = sectionsPage({
  file: "providers.md",
  title: "Providers and agent programs",
  source: "lib/board/providers.ts, lib/runners/acp or scripts/reference/keys/providers",
  intro: prose`
    A provider serves the models of an [endpoint](config.md#an-endpoint). An agent program, such as Claude Code, does a
    card in place of the built-in agent.

    **Only llama.cpp and Ollama have been tried with real models.** Every other provider is tested against a mock that
    refuses what the provider's documents and SDK say that it refuses. The real agent programs are tested against mock
    models, and never with a real model or subscription.`,
  sections: [...serverTopics, answersTopic, ...programTopics],
});
