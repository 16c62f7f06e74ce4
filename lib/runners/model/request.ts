import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import type { Exchange } from "../../gateway/exchange";
import type { Job } from "../runner";
import type { Tool } from "../tool";
import { type Answer, asGatewayError, readAnswer } from "./answer";
import { type Conversation, sizeOf } from "./conversation";
import { promptFor } from "./prompt";
import { connect } from "./providers";

/** The request for a conversation's next turn, which the gateway may put to any model of the chain. */
export function requestFor(conversation: Conversation, system: string, tools: Tool[], job: Job): Exchange<Answer> {
  const offered = tools.map(
    ({ name, description, inputSchema }): LanguageModelV3FunctionTool => ({
      type: "function",
      name,
      description,
      inputSchema,
      strict: false,
    }),
  );
  return {
    characters: system.length + sizeOf(offered) + sizeOf(conversation),
    async perform(target) {
      const { model, options } = await connect(target);
      try {
        const { stream } = await model.doStream({
          ...options,
          prompt: promptFor(target.choice.reference, system, conversation),
          tools: offered,
          maxOutputTokens: target.maxOutput,
          abortSignal: target.signal,
          // The conversation is Muster's to keep, and the cards of a swarm begin alike.
          providerOptions: { openai: { store: false, promptCacheKey: job.run.swarmId } },
        });
        return await readAnswer(stream, job.transcript, target.heard);
      } catch (error) {
        throw asGatewayError(error);
      }
    },
  };
}
