import { describeContext, describePrice, FIGURE_SOURCES } from "../../../board/model-facts";
import { messageOf } from "../../../board/refusal";
import { firstLine, shorten } from "../../../board/words";
import { withoutSecret } from "../../../config/censor";
import { classify } from "../../../gateway/errors";
import type { Connection, Model } from "../../../gateway/exchange";
import { contextAdvice, factsOf, lackOfTools, toolsAdvice } from "../../../gateway/models";
import { Sizing } from "../../../gateway/sizing";
import { callsIn, textIn } from "../../../runners/model/conversation";
import { instructionsFor } from "../../../runners/model/instructions";
import { nonAnswerIn } from "../../../runners/model/non-answers";
import { requestFor } from "../../../runners/model/request";
import { type Finding, fine, problem } from "./finding";

/** Enough for a model that thinks first. */
const TRIAL_OUTPUT = 2048;
const TRIAL_SECONDS = 180;
/** A small model may fumble one call and still be of use. */
const TRIES = 2;

const BRIEFING = '# Your card: Check in\n\nCall the tool complete, with the summary "ready".';
const COMPLETE = {
  name: "complete",
  description: "Finish your card.",
  inputSchema: { type: "object", properties: { summary: { type: "string" } }, required: ["summary"] },
};

/** `needed` is how many tokens the profile's smallest card would take. */
export function checkFigures(model: Model, needed: number): Finding {
  const { context, price } = factsOf(model);
  const size = context ? `${describeContext(context.tokens)}, ${FIGURE_SOURCES[context.source]}` : "not known";
  const subject = `${model.reference}: its context is ${size}`;
  if (context && context.tokens < needed) {
    return problem(`${subject}, and this profile needs at least ${describeContext(needed)}. ${contextAdvice(model)}`);
  }
  const cost = price ? `${describePrice(price).toLowerCase()}, ${FIGURE_SOURCES[price.source]}` : "not known";
  return fine(`${subject}. Its price is ${cost}.`);
}

/** Has the model do the smallest of cards, which spends a few hundred tokens. */
export async function tryModel(model: Model, connection: Connection, needsTools: boolean): Promise<Finding> {
  if (needsTools && !model.callsTools) return problem(lackOfTools(model));
  try {
    let finding = await tryOnce(model, connection, needsTools);
    for (let tries = 1; !finding.ok && tries < TRIES; tries++) finding = await tryOnce(model, connection, needsTools);
    return finding;
  } catch (error) {
    const cause = error instanceof DOMException ? messageOf(error) : classify(error, Date.now()).cause;
    const text = `${model.reference} gave no answer to a trial request (${cause}). Cards would meet the same.`;
    return problem(withoutSecret(text, connection.apiKey));
  }
}

async function tryOnce(model: Model, connection: Connection, needsTools: boolean): Promise<Finding> {
  const { reference, endpoint, callsTools } = model;
  const conversation = { briefing: callsTools ? BRIEFING : "Say: ready.", steps: [], turns: 0, feedbackRead: 0 };
  const preamble = {
    system: () => instructionsFor({ prompt: null, tools: [] }, model),
    tools: [COMPLETE],
    cacheKey: "doctor",
  };
  const request = requestFor(conversation, preamble, { append() {}, endTurn() {}, breakOff() {} });
  const sizing = new Sizing();
  const { value: answer, ending } = await request.perform({
    ...connection,
    choice: model,
    maxOutput: sizing.outputFor(model, sizing.tokensIn(request.bytes(model)), TRIAL_OUTPUT),
    signal: AbortSignal.timeout(Math.min((endpoint.timeout ?? TRIAL_SECONDS) * 1000, 2 ** 31 - 1)),
    heard() {},
  });

  if (ending && "reason" in ending) {
    return problem(`${reference} did not finish its answer to a trial request (${ending.reason}). Try another model.`);
  }
  const nonAnswer = nonAnswerIn(answer, model, [COMPLETE.name]);
  if (nonAnswer) return problem(nonAnswer.error);
  if (callsIn(answer).length > 0) return fine(`${reference} made a tool call when asked to.`);
  if (!needsTools) return fine(`${reference} answers in words. It called no tool, and this profile has none.`);
  const words = shorten(firstLine(textIn(answer)), 100);
  return problem(`${reference} was asked to call a tool, and only said: "${words}" ${toolsAdvice(model)}`);
}
