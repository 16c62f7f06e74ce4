import type { Context, MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import type { Actor } from "../board/event";
import { Refusal } from "../board/refusal";
import type { Services } from "../operations/call";
import type { Signal } from "../system/signal";
import { MinuteCounts } from "./rate";

export interface Answer {
  method: string;
  /** The route's pattern. The path and the query may hold a token. */
  route: string;
  status: number;
  /** The time until the answer began. */
  ms: number;
}

/** Someone with no token must not be able to push everything else out of the log. */
export const REFUSALS_LOGGED_A_MINUTE = 60;
export const WORTH_LOGGING = [401, 403, 413, 429];

/** Logs each request that broke or was turned away, and tells `answered` of them all. */
export function noteAnswers({ log, clock }: Services, answered: Signal<Answer>): MiddlewareHandler {
  const refusals = new MinuteCounts(clock);
  return async (context, next) => {
    const began = performance.now();
    await next();
    const { req, res, error } = context;
    const answer = { method: req.method, route: routePath(context), status: res.status, ms: performance.now() - began };
    answered.emit(answer);
    if (error && !(error instanceof Refusal) && error.name !== "AbortError") {
      log.error({ ...lineOf(answer, context), error: error.stack }, "request failed");
    } else if (WORTH_LOGGING.includes(res.status)) {
      if (refusals.add(String(res.status)) <= REFUSALS_LOGGED_A_MINUTE)
        log.warn(lineOf(answer, context), "request refused");
    } else if (log.isLevelEnabled("debug")) log.debug(lineOf(answer, context), "request answered");
  };
}

function lineOf(answer: Answer, context: Context) {
  const actor: Actor | undefined = context.get("actor");
  return { ...answer, ms: Math.round(answer.ms), actor };
}
