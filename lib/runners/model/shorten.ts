import { type Conversation, markOutdated, sizeOf, type Turn } from "./conversation";
import type { Outputs } from "./outputs";

const WORTH_SETTING_ASIDE = 400;
const TURNS_DROPPED = "[Some of your earlier turns are left out here to save room. What they did still stands.]";

/**
 * Brings a conversation down to a size, giving up what is least missed first: old tool output, then old turns, then
 * the briefing's inputs, then the latest output. People's words are never dropped. Returns whether it is any shorter.
 */
export async function shorten(
  conversation: Conversation,
  target: number,
  outputs: Outputs,
  briefingWithin: (room: number) => string,
): Promise<boolean> {
  const before = sizeOf(conversation);
  const excess = () => sizeOf(conversation) - target;
  const turns = conversation.steps.filter((step) => step.kind === "turn");
  const [older, latest] = [turns.slice(0, -1), turns.slice(-1)];

  for (const turn of older) if (excess() > 0) await setOutputAside(turn, outputs);
  for (const turn of older) if (excess() > 0) drop(turn, conversation);
  if (excess() > 0) {
    const share = 1 - excess() / sizeOf(conversation.briefing);
    const briefing = briefingWithin(
      Math.max(0, Math.floor(conversation.briefing.length * share) - briefingWithin(0).length),
    );
    if (briefing.length < conversation.briefing.length) conversation.briefing = briefing;
  }
  for (const turn of latest) if (excess() > 0) await setOutputAside(turn, outputs);
  const isShorter = sizeOf(conversation) < before;
  if (isShorter) markOutdated(conversation);
  return isShorter;
}

async function setOutputAside({ results }: Turn, outputs: Outputs): Promise<void> {
  for (const [id, result] of Object.entries(results)) {
    if (result.text.length > WORTH_SETTING_ASIDE) result.text = await outputs.setAside(id, result.text);
  }
}

function drop(turn: Turn, { steps }: Conversation): void {
  const told = steps.some((step) => step.kind === "note" && step.text === TURNS_DROPPED);
  steps.splice(steps.indexOf(turn), 1, ...(told ? [] : [{ kind: "note" as const, text: TURNS_DROPPED }]));
}
