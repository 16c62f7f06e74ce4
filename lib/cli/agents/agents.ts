import type { BudgetChange } from "../../board/budget";
import { Refusal } from "../../board/refusal";
import { count, inDollars } from "../../board/words";
import { whyUnread } from "../../contract/progress";
import type { BudgetView, CardView } from "../../contract/views";
import { inPlainWords } from "../automation/output";
import { findCard, findSubject, findSwarmId } from "../find";
import { type OutputOptions, perform } from "../output";

const SENTENCES = {
  answerCard: ({ key }: CardView) => `Answered ${key}, which can now carry on.`,
  steerCard: ({ key }: CardView) => `Told ${key}. Its agent reads this before its next turn.`,
  requestChanges: ({ key }: CardView) => `Sent ${key} back to its worker.`,
  commentCard: ({ key }: CardView) => `Commented on ${key}.`,
};

/** `muster answer`, `muster steer`, `muster comment` and `muster request-changes`. */
export function tell(
  verb: keyof typeof SENTENCES,
  card: string,
  text: string,
  options: OutputOptions & { commit?: string },
): Promise<void> {
  return perform(options, async (client) => {
    const { id } = await findCard(client, card);
    const input = { id, text, commit: options.commit };
    const result = await client[verb](input);
    const next = verb === "requestChanges" ? ` \`muster wait ${id}\` prints its new result.` : "";
    const unread = verb === "commentCard" ? await whyUnread(result, (id) => client.getCard({ id })) : "";
    return { result, sentence: `${SENTENCES[verb](result)}${next} ${unread}`.trim() };
  });
}

export function permit(card: string, options: OutputOptions & { deny?: boolean }): Promise<void> {
  return perform(options, async (client) => {
    const { id, key, waitingOn } = await client.getCard({ id: (await findCard(client, card)).id });
    const action = waitingOn?.text;
    const result = await client.permitCard({ id, allow: !options.deny, action });
    return { result, sentence: `${options.deny ? "Denied" : "Allowed"} for ${key}: ${action}` };
  });
}

export function adoptConfig(name: string, options: OutputOptions): Promise<void> {
  return perform(options, async (client) => {
    const result = await client.adoptConfig({ id: await findSwarmId(client, name) });
    return { result, sentence: `"${result.title}" uses the config as it is now, from each card's next run.` };
  });
}

export function wake(name: string, options: OutputOptions): Promise<void> {
  return perform(options, async (client) => ({
    result: await client.wakeProfile({ name }),
    sentence: `The profile "${name}" starts cards again.`,
  }));
}

export function budget(name: string, { tokens, usd, ...options }: OutputOptions & BudgetChange) {
  if (tokens === undefined && usd === undefined) throw new Refusal("bad_input", "Give --tokens, --usd or both.");
  return perform(options, async (client) => {
    const { kind, id } = await findSubject(client, name);
    const result = await client[kind === "swarm" ? "setSwarmBudget" : "setCardBudget"]({ id, tokens, usd }).catch(
      inPlainWords,
    );
    return { result, sentence: `The ${kind} "${result.title}" has ${describe(result.budget)}.` };
  });
}

function describe({ tokens, usd, spentTokens, spentUsd }: BudgetView): string {
  const ofTokens = tokens === null ? [] : [`${spentTokens.toLocaleString("en")} of ${count(tokens, "token")}`];
  const ofUsd = usd === null ? [] : [`${inDollars(spentUsd)} of ${inDollars(usd)}`];
  return tokens === null && usd === null ? "no limit" : `spent ${[...ofTokens, ...ofUsd].join(" and ")}`;
}
