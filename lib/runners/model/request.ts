import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import type { Exchange, Model } from "../../gateway/exchange";
import type { Tool } from "../tool";
import { type Answer, asGatewayError, readAnswer, type Transcript } from "./answer";
import { streamFrom } from "./connect";
import { type Conversation, sizeOf, wordsIn } from "./conversation";
import { promptFor } from "./prompt";

/** What stays the same in each of a run's requests. */
export interface Preamble {
  system(model: Pick<Model, "callsTools">): string;
  tools: Pick<Tool, "name" | "description" | "inputSchema">[];
  /** Requests with the same one begin alike. */
  cacheKey: string;
}

type Request = Pick<Exchange<Answer>, "bytes" | "text" | "perform">;

/** The request for a conversation's next turn, which the gateway may put to any model of the chain. */
export function requestFor(conversation: Conversation, preamble: Preamble, transcript: Transcript): Request {
  // Small local models call read_output with made-up ids, so they get it only once a result has named it. Hosted ones
  // always do, because a change of tools would spoil the provider's cache.
  const isOffered = (name: string, { measured }: Model) =>
    name !== "read_output" || !measured || JSON.stringify(conversation.steps).includes(name);
  const toolsFor = (model: Model) =>
    model.callsTools ? preamble.tools.filter(({ name }) => isOffered(name, model)).map(offer) : undefined;
  return {
    bytes: (model) => sizeOf([preamble.system(model), toolsFor(model)]) + sizeOf(conversation),
    text: () => wordsIn(conversation),
    async perform(target) {
      const { choice } = target;
      try {
        const stream = await streamFrom(target, {
          prompt: promptFor(choice, preamble.system(choice), conversation),
          tools: toolsFor(choice),
          // The conversation is Muster's to keep, and the cards of a swarm begin alike.
          providerOptions: { openai: { store: false, promptCacheKey: preamble.cacheKey } },
        });
        return await readAnswer(stream, transcript, target);
      } catch (error) {
        transcript.breakOff();
        throw asGatewayError(error);
      } finally {
        transcript.endTurn();
      }
    },
  };
}

function offer({ name, description, inputSchema }: Preamble["tools"][number]): LanguageModelV3FunctionTool {
  return { type: "function", name, description, inputSchema, strict: false };
}
