import type { Briefing } from "../../board/briefing";
import type { Model } from "../../gateway/exchange";
import { toolsAdvice } from "../../gateway/models";
import { isEcho, MOSTLY } from "../echo";
import type { Answer } from "./answer";
import { callsIn, textIn } from "./conversation";
import { isUnparsedCall } from "./unparsed-call";

/** An answer that is neither a result nor a call that can be run. */
export interface NonAnswer {
  /** What the model is told. */
  note: string;
  /** What the attempt fails with, if it keeps happening. */
  error: string;
  isUnparsedCall?: true;
}

export function nonAnswerIn(answer: Answer, model: Model, tools: string[], briefing?: Briefing): NonAnswer | undefined {
  if (answer.cutOff) {
    return {
      note: "Your answer reached the limit on output and was cut off, so none of it counts. Say or write less at a time.",
      error: `Its answers were cut off again and again. If ${model.reference} is not repeating itself, raise its "maxOutput" or its context.`,
    };
  }
  if (callsIn(answer).length > 0) return undefined;
  const text = textIn(answer);
  if (!text)
    return { note: "Your answer was empty. Carry on, or give your result.", error: "The model's answers were empty." };
  const { card, attempts = [] } = briefing ?? {};
  if (isEcho(text, card?.prompt ?? card?.title ?? "") || attempts.some(({ error }) => isEcho(text, error, MOSTLY))) {
    return {
      note: "You only repeated what you were told. Now write the result itself.",
      error: `${model.reference} only repeated its briefing. Use a more capable model, or make the task plainer.`,
    };
  }
  if (!isUnparsedCall(text, tools)) return undefined;
  return {
    isUnparsedCall: true,
    note: "That was a tool call written as text, so nothing was run. Make the call in the proper form. To finish, call complete.",
    error: `${model.reference} wrote its tool calls as text, which its server did not parse. ${toolsAdvice(model)}`,
  };
}
