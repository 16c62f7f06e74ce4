import { DEFAULTS } from "../board/limits";
import { chainOf } from "../board/profile";
import type { ModelChoice } from "../config/models";
import type { Clock } from "../system/clock";
import type { Caller } from "./caller";
import { costOf, estimateTokens } from "./cost";
import type { Exchange, Performed, Target, Tokens } from "./exchange";
import type { Place } from "./line";

/** Sends one request, gives up on it if the endpoint falls silent, and meters it whether or not it ends well. */
export async function sendOnce<Value>(
  exchange: Exchange<Value>,
  target: Omit<Target, "heard">,
  place: Place,
  caller: Caller,
  clock: Clock,
): Promise<Performed<Value>> {
  const { choice } = target;
  const startedAt = clock.now();
  const silence = watchSilence(choice, clock);
  let received = 0;
  let performed: Performed<Value> | undefined;
  const heard = (characters: number) => {
    received += characters;
    silence.heard();
    caller.report("");
  };
  try {
    performed = await exchange.perform({ ...target, heard, signal: AbortSignal.any([target.signal, silence.signal]) });
    return performed;
  } catch (error) {
    throw silence.signal.aborted ? silence.signal.reason : error;
  } finally {
    silence.end();
    const estimate = {
      inputTokens: estimateTokens(exchange.characters),
      outputTokens: estimateTokens(received),
      cachedTokens: 0,
    };
    const tokens: Tokens | undefined = performed?.tokens ?? (performed || received > 0 ? estimate : undefined);
    place.leave(tokens ? tokens.inputTokens + tokens.outputTokens : 0, performed?.expectsMore ?? false);
    if (tokens) {
      const { inputTokens, outputTokens, cachedTokens } = tokens;
      await caller.meter({
        inputTokens,
        outputTokens,
        cachedTokens,
        usd: costOf(tokens, choice),
        model: choice.reference,
        url: choice.url,
        fallback: choice.reference !== chainOf(caller.run.profile)[0],
        estimated: tokens === estimate,
        startedAt,
        endedAt: clock.now(),
      });
    }
  }
}

/** Silence, and not length, is the limit: a slow local model may rightly stream for an hour. */
function watchSilence({ endpoint }: ModelChoice, clock: Clock) {
  const seconds = endpoint.timeout ?? DEFAULTS.requestTimeout;
  const controller = new AbortController();
  let lastHeard = clock.awake();
  let cancel = () => {};
  const check = () => {
    const left = lastHeard + seconds * 1000 - clock.awake();
    if (left > 0) cancel = clock.after(left, check);
    else controller.abort(new Error(`silent for ${seconds} s`));
  };
  check();
  return {
    signal: controller.signal,
    heard() {
      lastHeard = clock.awake();
    },
    end: () => cancel(),
  };
}
