import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import { messageOf, Refusal } from "../board/refusal";
import { detailOf } from "../board/run";
import { findModel } from "../config/models";
import { estimateTokens } from "../gateway/cost";
import type { Sent } from "../gateway/exchange";
import { exchangeOf, sizeOf } from "../gateway/proxy/forward";
import { track } from "../gateway/proxy/in-flight";
import { errorBody, Reply } from "../gateway/proxy/reply";
import { countFieldOf, PROXY_PATH, routeOf } from "../gateway/proxy/routes";
import { fieldsOf } from "../gateway/request-body";
import { jobCalling } from "./calling-job";
import type { Runtime } from "./runtime";

/** Takes an agent program's model requests, with the run's token as their key, and sends them through the gateway. */
export async function answerProxy(context: Context<{ Bindings: HttpBindings }>, runtime: Runtime): Promise<Response> {
  const { req, env } = context;
  const job = jobCalling(req.raw.headers, runtime);
  const { kind, model } = job.run.profile;
  const choice = findModel(model ?? "", runtime.config.current);
  if (kind !== "acp" || typeof choice === "string") {
    throw new Refusal("forbidden", "Only an agent program whose model names an endpoint may use the gateway.");
  }

  const path = req.path.slice(PROXY_PATH.length);
  const body = fieldsOf(await req.json().catch(refuseBody));
  const countField = countFieldOf(path);
  // Counting is free, so it should neither wait in the endpoint's line nor be charged.
  if (countField) return context.json({ [countField]: estimateTokens(sizeOf(body)) });
  const route = routeOf(path);
  if (route?.api !== choice.api) {
    const speaks = `The endpoint "${choice.endpointName}" has api "${choice.api}"`;
    throw new Refusal(
      "not_found",
      `${speaks}, and the gateway forwards only the requests of that API that ask for an answer.`,
    );
  }

  const reply = new Reply(env.outgoing, route.streams ?? body.stream === true, runtime.clock);
  const exchange = exchangeOf({ route, headers: req.raw.headers, body }, reply);
  const sent = await track(job, runtime.gateway.send(job, exchange).catch(unanswered));
  if (sent.kind === "answered") reply.end(sent.value);
  else if (sent.kind === "rejected") reply.refuse(sent.error.status, sent.error.body);
  else {
    // A program may drop one request and continue. A program that has concluded is only shutting down.
    if (sent.outcome.kind !== "cancelled") job.stop(job.board.outcome ?? sent.outcome);
    if (reply.begun) reply.end(false);
    // Whatever the cause, this is the one status that no program retries.
    else reply.refuse(400, errorBody(detailOf(sent.outcome) ?? "The run was stopped."));
  }
  return RESPONSE_ALREADY_SENT;
}

/** A program would retry a fault of Muster's own for minutes, and tell nobody. */
function unanswered(error: unknown): Sent<never> {
  return { kind: "unanswered", outcome: { kind: "failed", error: messageOf(error) } };
}

function refuseBody(): never {
  throw new Refusal("bad_input", "The body is not JSON. Send it as JSON, uncompressed.");
}
