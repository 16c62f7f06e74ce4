import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type LanguageModelUsage, streamText } from "ai";
import type { Config } from "../board/config";
import type { Outcome } from "../board/run";
import type { ModelRequest, Usage } from "../board/usage";
import { findModel, type ModelChoice } from "../config/models";
import type { Clock } from "../system/clock";
import { costOf } from "./cost";
import { classify, type RequestFailure } from "./errors";

export interface Question {
  /** endpoint/model */
  model: string;
  system: string;
  prompt: string;
  signal: AbortSignal;
  onText(text: string): void;
  /** The model is at work but has nothing to show, as when it reasons. */
  onProgress(): void;
}

export type Reply =
  | { kind: "answered"; text: string; cutOff: boolean; request: Omit<ModelRequest, "runId"> }
  | Exclude<Outcome, { kind: "handed_off" | "interrupted" }>;

/** All model traffic passes through here, to be metered and to have its errors classified. */
export class Gateway {
  private readonly hasAnswered = new Set<string>();

  constructor(
    private readonly config: () => Config,
    private readonly clock: Clock,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async ask(question: Question): Promise<Reply> {
    const choice = findModel(question.model, this.config());
    if (typeof choice === "string") return { kind: "blocked", question: `${choice} Then retry.` };
    const { keyEnv, url } = choice.endpoint;
    const apiKey = keyEnv && this.env[keyEnv];
    if (keyEnv && !apiKey) {
      const need = `The endpoint "${choice.endpointName}" needs the variable ${keyEnv}, which is not set.`;
      return { kind: "blocked", question: `${need} Set it, restart Muster, then retry.` };
    }
    try {
      const reply = await this.send(question, choice, apiKey);
      this.hasAnswered.add(url);
      return reply;
    } catch (error) {
      if (question.signal.aborted) return { kind: "cancelled" };
      const failure = classify(error);
      // Providers quote the key back when they refuse it.
      if (apiKey) failure.cause = failure.cause.replaceAll(apiKey, "[key]");
      return this.outcomeOf(failure, choice);
    }
  }

  private async send(question: Question, choice: ModelChoice, apiKey: string | undefined): Promise<Reply> {
    const { endpoint, model } = choice;
    const settings = endpoint.models?.[model];
    const provider = createOpenAICompatible({
      name: "muster",
      baseURL: endpoint.url,
      apiKey,
      includeUsage: true,
      transformRequestBody: (body) => ({ ...body, ...settings?.params }),
    });
    const startedAt = this.clock.now();
    const { fullStream } = streamText({
      model: provider.chatModel(model),
      system: question.system,
      prompt: question.prompt,
      maxOutputTokens: settings?.maxOutput,
      abortSignal: question.signal,
      maxRetries: 0,
      onError: () => {},
    });

    let text = "";
    for await (const part of fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "reasoning-delta") question.onProgress();
      if (part.type === "text-delta") {
        text += part.text;
        question.onText(part.text);
      }
      if (part.type !== "finish") continue;
      const request = {
        ...usageOf(part.totalUsage, choice),
        model: question.model,
        startedAt,
        endedAt: this.clock.now(),
      };
      return { kind: "answered", text, cutOff: part.finishReason === "length", request };
    }
    throw new Error("The answer ended before it was complete.");
  }

  private outcomeOf(failure: RequestFailure, { endpointName, endpoint }: ModelChoice): Reply {
    const subject = `The endpoint "${endpointName}"`;
    if (failure.kind !== "unreachable") this.hasAnswered.add(endpoint.url);
    if (failure.kind === "refused") return { kind: "failed", error: `${subject} answered: ${failure.cause}` };
    if (failure.kind === "busy") {
      const until = failure.retryAfterMs && this.clock.now() + Math.ceil(failure.retryAfterMs);
      return { kind: "deferred", reason: `${subject} answered: ${failure.cause}`, until };
    }
    const silence = `${subject} does not answer at ${endpoint.url} (${failure.cause}).`;
    // One that has never answered is a fault in the set-up, and waiting all night would not mend it.
    if (this.hasAnswered.has(endpoint.url)) return { kind: "deferred", reason: silence };
    return { kind: "blocked", question: `${silence} Check its url and that it is running, then retry.` };
  }
}

function usageOf(reported: LanguageModelUsage, choice: ModelChoice): Usage {
  const tokens = {
    inputTokens: reported.inputTokens ?? 0,
    outputTokens: reported.outputTokens ?? 0,
    cachedTokens: reported.inputTokenDetails.cacheReadTokens ?? 0,
  };
  const uncounted = reported.inputTokens === undefined && !choice.endpoint.free;
  return { ...tokens, usd: uncounted ? null : costOf(tokens, choice) };
}
