import { DEFAULTS } from "../board/limits";
import { chainOf } from "../board/profile";
import type { ModelChoice } from "../config/models";
import type { Clock } from "../system/clock";
import type { Reservation } from "./budgets";
import type { Caller } from "./caller";
import { costOf, estimateTokens } from "./cost";
import type { Exchange, Performed, Target, Tokens } from "./exchange";
import type { Place } from "./request-queue";

/** A character of these is nearly a token. Other scripts have about as many letters to a token as English has. */
const DENSE_SCRIPTS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** A server went on past the limit that it was given. */
export class Overrun extends Error {}

/** A request whose budget is reserved, and that has its place at the endpoint. */
interface Clearance {
  caller: Caller;
  reservation: Reservation;
  place: Place;
  clock: Clock;
}

/** Sends one request, ends it if the endpoint falls silent or runs past its reservation, and meters it however it ends. */
export async function sendOnce<Value>(
  exchange: Exchange<Value>,
  target: Omit<Target, "heard">,
  { caller, reservation, place, clock }: Clearance,
): Promise<Performed<Value>> {
  const { choice } = target;
  const startedAt = clock.now();
  const silence = watchSilence(choice, clock);
  const received = { length: 0, pieces: 0 };
  const heard = (output: string) => {
    silence.heard();
    caller.report("");
    if (!output) return;
    if (reservation.isUsedUp()) throw new Overrun();
    received.length += output.length + 2 * (output.match(DENSE_SCRIPTS)?.length ?? 0);
    // A piece holds at least one token, however short it is.
    reservation.use(Math.max(++received.pieces, estimateTokens(received.length)));
  };

  let performed: Performed<Value> | undefined;
  try {
    performed = await exchange.perform({ ...target, heard, signal: AbortSignal.any([target.signal, silence.signal]) });
    performed.tokens &&= consistent(performed.tokens);
    return performed;
  } catch (error) {
    throw silence.signal.aborted ? silence.signal.reason : error;
  } finally {
    silence.end();
    const reported = performed?.tokens;
    const tokens = reported ?? (performed || received.pieces > 0 ? reservation.used() : undefined);
    place.leave(tokens ? tokens.inputTokens + tokens.outputTokens : 0, performed?.expectsMore ?? false);
    if (tokens) {
      const { inputTokens, outputTokens, cachedTokens } = tokens;
      reservation.settle();
      await caller.meter({
        inputTokens,
        outputTokens,
        cachedTokens,
        usd: costOf(tokens, choice),
        model: choice.reference,
        url: choice.url,
        fallback: choice.reference !== chainOf(caller.run.profile)[0],
        estimated: !reported,
        startedAt,
        endedAt: clock.now(),
      });
    }
  }
}

/** Some servers count the cached tokens apart from the input. */
function consistent(tokens: Tokens): Tokens {
  const cache = tokens.cachedTokens + (tokens.cacheWriteTokens ?? 0);
  return cache > tokens.inputTokens ? { ...tokens, inputTokens: tokens.inputTokens + cache } : tokens;
}

/** The limit is on silence and not on length, because a slow local model may stream for an hour. */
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
    /** Also hangs up on an answer that was left unread. */
    end() {
      cancel();
      controller.abort();
    },
  };
}
