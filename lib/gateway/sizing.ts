import { BYTES_PER_TOKEN } from "./cost";
import type { Model } from "./exchange";
import { outputAskedIn, thinkingAskedIn } from "./request-body";

/** The limit on an answer whose model has no `maxOutput`, and how far it moves when it proves too low or too high. */
export const USUAL_OUTPUT = 16_384;
export const MOST_OUTPUT = 65_536;
const LEAST_OUTPUT = 2048;
/** A context with less room than this beside the request could hardly hold a tool call. */
export const LEAST_ROOM = 256;
/** vLLM refuses a request whose input and limit on output together pass the context by a single token. */
const ESTIMATE_MARGIN = 1.05;
/** No real text has a density outside these bounds, so a count outside them is wrong and is ignored. */
const DENSEST = 1;
export const THINNEST = 5;

/** How large one run's requests to one model are, and how long its answers may be. It learns both from the answers. */
export class Sizing {
  private bytesPerToken = BYTES_PER_TOKEN;
  private usual = USUAL_OUTPUT;
  private most = MOST_OUTPUT;

  tokensIn(bytes: number): number {
    return Math.ceil(bytes / this.bytesPerToken);
  }

  /** By how many bytes a request is too long to leave a fair part of the context for its answer. */
  excess(bytes: number, model: Model): number {
    return bytes - roomForInput(model) * this.bytesPerToken;
  }

  /** The limit for the next answer, before any budget. */
  outputFor(model: Model, input: number, asked: number | undefined): number {
    const context = model.context?.tokens ?? Number.POSITIVE_INFINITY;
    const usual = Math.min(this.usual + thinkingAskedIn(model.settings.params ?? {}), context / 2);
    const stated = statedOutput(model, asked) ?? usual;
    const room = context - input * ESTIMATE_MARGIN;
    // The catalogue may be out of date, and its providers refuse what does not fit.
    const least = model.context?.source === "catalogue" ? LEAST_OUTPUT : LEAST_ROOM;
    return Math.floor(Math.min(stated, Math.max(room, least)));
  }

  learn(bytes: number, inputTokens: number): void {
    const density = bytes / inputTokens;
    if (density >= DENSEST && density <= THINNEST) this.bytesPerToken = density;
  }

  /** After an answer that reached its limit. */
  allowMore(): void {
    this.usual = Math.min(this.usual * 2, this.most);
  }

  /** After a provider has refused this limit. Returns whether there is a lower one to try. */
  allowLess(refused: number): boolean {
    if (refused <= LEAST_OUTPUT || this.usual <= LEAST_OUTPUT) return false;
    this.usual = this.most = Math.max(LEAST_OUTPUT, Math.min(refused, this.usual) / 2);
    return true;
  }
}

/** The limit on output that the config or the request itself gives. */
export function statedOutput({ settings }: Model, asked?: number): number | undefined {
  const stated = [settings.maxOutput, outputAskedIn(settings.params ?? {}), asked].filter((each) => each !== undefined);
  return stated.length > 0 ? Math.min(...stated) : undefined;
}

/** In tokens. */
export function roomForInput(model: Model): number {
  const context = model.context?.tokens;
  if (!context) return Number.POSITIVE_INFINITY;
  return context - Math.min(statedOutput(model) ?? context / 8, context / 2);
}
