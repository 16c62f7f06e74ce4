import { figure, percent } from "../../../../lib/board/prose";
import {
  ASSUMED_CONTEXT,
  INPUTS_SHARE,
  MOST_INPUT_CHARACTERS,
  PAGE_SHARE,
} from "../../../../lib/runners/model/model-runner";
import { prose } from "../../prose";
import { topic } from "../section";

export const builtInTopic = topic(
  "The built-in agent",
  prose`
    The built-in agent asks the model, runs the tools that the model calls, and asks again.

    - The calls of one turn run together. A call that changes files or concludes the card waits for the calls before it.
    - The conversation is saved at each turn. A run that was blocked, deferred or interrupted carries on from it, and so
      does an attempt after a failed check. After any other failure, the next attempt starts afresh and is told the
      error.
    - Steering reaches the agent before its next turn, and it cannot conclude with a message unread.
    - Each request begins with the one before, so that prompt caches hit.

    Muster sizes everything by the model's [context](config.md#endpointsmodelscontext), and assumes
    ${figure(ASSUMED_CONTEXT)} tokens if that is not known. The inputs share ${percent(INPUTS_SHARE)} of it, and at most
    ${figure(MOST_INPUT_CHARACTERS)} characters. One tool's output takes at most ${percent(PAGE_SHARE)}.

    When the history no longer fits, Muster shortens it. Old tool output goes first, then old turns, then the inputs,
    and last the latest output. It never drops what a person said.`,
);
