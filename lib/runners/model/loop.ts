import { handoffOf } from "../../board/handoff";
import type { Outcome } from "../../board/run";
import { shorten } from "../../board/words";
import type { Model } from "../../gateway/exchange";
import { newId } from "../../system/ids";
import { feedbackText } from "../briefing-text";
import type { Job } from "../runner";
import type { Answer } from "./answer";
import { type Conversation, callsIn, type Part, type Turn, textIn } from "./conversation";
import { type NonAnswer, nonAnswerIn } from "./non-answers";

/** All that the loop needs from the world. */
export interface Agent {
  /** The names of its tools. */
  tools: string[];
  ask(conversation: Conversation): Promise<{ answer: Answer; model: Model } | Outcome>;
  act(turn: Turn): Promise<void>;
  save(conversation: Conversation): Promise<void>;
}

const LAST_TURN = "This is your last turn. Call complete now with what you have, or fail if that is not enough.";
const STUCK =
  "You made the same calls twice, and they failed alike. If the card is done, call complete now. If not, try another way.";
const HANDED_OFF = "Muster took that result, but the card is not over. Act on whatever follows, and finish again.";
export const MOST_NON_ANSWERS = 3;
/** What a model is shown again of an answer that was cut off. All of it would crowd the context, and invite more of the same. */
const CUT_OFF_CHARACTERS = 500;
/** Mistral's models take only ids of exactly this many letters and digits, and other providers take those too. */
const CALL_ID_CHARACTERS = 9;

/** Asks the model, runs the tools that it calls, and asks again, until it concludes or runs out of turns. */
export async function converse(conversation: Conversation, agent: Agent, job: Job): Promise<Outcome> {
  const maxTurns = job.run.profile.maxTurns ?? Number.POSITIVE_INFINITY;
  const tell = (text: string) => conversation.steps.push({ kind: "note", text });
  const hasUnread = () => job.feedback().length > conversation.feedbackRead;
  // A conflict, a failed check or a follow-up reopens the conversation, with turns of its own.
  const conclude = async (outcome: Outcome) => {
    if (outcome.kind !== "handed_off") return outcome;
    tell(HANDED_OFF);
    await agent.save({ ...conversation, turns: 0 });
    return outcome;
  };
  const { children, board } = job;
  const { news } = board;
  let nonAnswers: NonAnswer[] = [];
  let idle = false;

  // Feedback always gets a turn, and so do messages, which are bounded. Results get one past the last, or delegating
  // again would buy turns without end.
  while (conversation.turns < maxTurns + Number(children.areOutstanding()) || hasUnread() || news.hasFreshMessages()) {
    if (conversation.turns >= maxTurns - 1) await children.waitFor();
    else if (idle || children.terms.sequential) await news.wait();
    idle = false;
    const latest = news.take();
    if (latest) tell(latest);
    for (const { author, text } of job.feedback().slice(conversation.feedbackRead)) {
      conversation.feedbackRead++;
      job.transcript.add("feedback", text, undefined, author);
      tell(feedbackText([text]));
    }
    if (conversation.turns >= maxTurns - 1 && !isLastNote(conversation, LAST_TURN)) tell(LAST_TURN);

    const asked = await agent.ask(conversation);
    if ("kind" in asked) return asked;
    // Words after a call that never ran would claim work that was not done.
    const unmade = job.run.profile.tools.length > 0 ? nonAnswers.find((each) => each.isUnparsedCall) : undefined;
    const nonAnswer = nonAnswerIn(asked.answer, asked.model, agent.tools, job.briefing) ?? unmade;
    const turn = addTurn(conversation, asked.answer, asked.model.reference);

    if (callsIn(turn).length > 0) {
      nonAnswers = [];
      await agent.save(conversation);
      await agent.act(turn);
      const { outcome } = board;
      if (outcome && outcome.kind !== "blocked" && !hasUnread()) return conclude(outcome);
      if (outcome) reopen(turn, outcome, job);
      else if (isStuck(conversation)) tell(STUCK);
      await agent.save(conversation);
      if (outcome?.kind === "blocked" && !hasUnread()) return outcome;
    } else if (news.isOutstanding() && !asked.answer.cutOff) {
      idle = !hasUnread();
      await agent.save(conversation);
    } else if (nonAnswer) {
      if (nonAnswers.push(nonAnswer) >= MOST_NON_ANSWERS || conversation.turns >= maxTurns)
        return { kind: "failed", error: nonAnswer.error };
      tell(nonAnswer.note);
      await agent.save(conversation);
    } else if (!hasUnread()) {
      return conclude({ kind: "handed_off", handoff: handoffOf(textIn(turn)) });
    }
    if (job.signal.aborted) return { kind: "cancelled" };
  }
  return {
    kind: "failed",
    error: `It used all ${maxTurns} turns without finishing. Raise "maxTurns", or split the card.`,
  };
}

/** Ids name files and travel between providers, so one that is odd or used before is replaced. */
function addTurn(conversation: Conversation, answer: Answer, model: string): Turn {
  const parts = answer.cutOff ? remnantOf(answer) : answer.parts;
  const earlier = conversation.steps.flatMap((step) => (step.kind === "turn" ? callsIn(step) : []));
  const used = new Set(earlier.map(({ toolCallId }) => toolCallId));
  for (const call of callsIn({ parts })) {
    if (used.has(call.toolCallId) || !/^[a-z][\w-]{7,39}$/i.test(call.toolCallId))
      call.toolCallId = newId().slice(0, CALL_ID_CHARACTERS);
    used.add(call.toolCallId);
  }
  const turn: Turn = { kind: "turn", model, parts, results: {} };
  conversation.steps.push(turn);
  conversation.turns++;
  return turn;
}

/** The conversation goes on after all: with a person's answer, or with what they said while the model concluded. */
function reopen(turn: Turn, outcome: Outcome, job: Job): void {
  const concluding = callsIn(turn).findLast(({ toolCallId }) => toolCallId in turn.results);
  const text =
    outcome.kind === "blocked"
      ? "The question was put. If no answer follows, none is coming: use your own judgement."
      : "Not recorded, because feedback has just come for you. Read that first, then conclude again.";
  if (concluding) turn.results[concluding.toolCallId] = { text };
  job.board.outcome = undefined;
}

function isStuck({ steps }: Conversation): boolean {
  const turns = steps.slice(-2).filter((step) => step.kind === "turn");
  const [before, latest] = turns.map((turn) =>
    JSON.stringify(callsIn(turn).map(({ toolCallId, toolName, input }) => [toolName, input, turn.results[toolCallId]])),
  );
  return before === latest && turns.every(({ results }) => Object.values(results).some(({ failed }) => failed));
}

function isLastNote({ steps }: Conversation, text: string): boolean {
  const last = steps.at(-1);
  return last?.kind === "note" && last.text === text;
}

/** Its calls are dropped, since the model may have been about to take them back. */
function remnantOf(answer: Answer): Part[] {
  return [{ type: "text", text: shorten(textIn(answer), CUT_OFF_CHARACTERS) || "…" }];
}
