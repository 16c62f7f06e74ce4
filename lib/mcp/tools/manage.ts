import { z } from "zod";
import { contract } from "../../contract";
import { id } from "../../contract/inputs";
import { whyUnread } from "../../contract/progress";
import { collect, identify, subjectField, waitField } from "../collect";
import { headline, type Work } from "../text";
import { mcpTool } from "../tool";

const linkCards = mcpTool({
  name: "link_cards",
  operation: "linkCard",
  description: contract.linkCard.description,
  input: contract.linkCard.input,
  call: async (input, { ask }) => `Linked. ${headline(await ask((api) => api.linkCard(input)))}`,
});

const comment = mcpTool({
  name: "comment",
  operation: "commentCard",
  description: contract.commentCard.description,
  input: contract.commentCard.input.extend({ text: contract.commentCard.input.shape.text.describe("Your comment.") }),
  async call(input, { ask }) {
    const card = await ask((api) => api.commentCard(input));
    const unread = await whyUnread(card, (id) => ask((api) => api.getCard({ id })));
    return `Commented on ${card.id}. ${unread}`.trim();
  },
});

const answer = mcpTool({
  name: "answer",
  operation: "answerCard",
  description: contract.answerCard.description,
  input: contract.answerCard.input.extend({ text: contract.answerCard.input.shape.text.describe("Your answer.") }),
  call: async (input, { ask }) => `Answered. ${headline(await ask((api) => api.answerCard(input)))}`,
});

const retry = mcpTool({
  name: "retry",
  operation: "retryCard",
  description:
    "Try a failed, cancelled or blocked card again, or every such card of a swarm. An agent retries only what it created. Comment first to tell its worker more. Returns the results.",
  input: z.strictObject({ id: subjectField, wait: waitField }),
  async call({ id: written, wait }, visit) {
    const { kind, id } = await visit.ask((api) => identify(written, api));
    await visit.ask<Work>((api) => (kind === "card" ? api.retryCard({ id }) : api.retrySwarm({ id })));
    return collect({ kind, id }, wait, visit);
  },
});

const cancel = mcpTool({
  name: "cancel",
  operation: "cancelCard",
  description:
    "Cancel a swarm or a card that you created, and stop its live runs. Nothing else that you do stops work.",
  input: z.strictObject({ id }),
  async call({ id: written }, { ask }) {
    const { kind, id } = await ask((api) => identify(written, api));
    return headline(await ask<Work>((api) => (kind === "card" ? api.cancelCard({ id }) : api.cancelSwarm({ id }))));
  },
});

export const manageTools = [linkCards, comment, answer, retry, cancel];
