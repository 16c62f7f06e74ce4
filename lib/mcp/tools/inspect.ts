import { z } from "zod";
import { flag, listOf, oneOf, text } from "../../board/fields";
import { contract, type InputOf } from "../../contract";
import type { Api } from "../caller";
import { collect, identify, offsetField as offset, subjectField as subject, waitField } from "../collect";
import { cardLine, detailText, swarmLine, type Work } from "../text";
import { mcpTool } from "../tool";

export const LINES = 30;

const wait = mcpTool({
  name: "wait",
  operation: "getCard",
  description:
    "Wait for a swarm or a card, and get its results. It may be called any number of times, and never stops the work.",
  readOnly: true,
  input: z.strictObject({ id: subject, wait: waitField, offset }),
  call: async ({ id, wait, offset }, visit) =>
    collect(await visit.ask((api) => identify(id, api)), wait, visit, offset),
});

const show = mcpTool({
  name: "show",
  operation: "getCard",
  description:
    "See how things stand, without waiting: a swarm with a line for each card, or a card with its prompt, comments and result.",
  readOnly: true,
  input: z.strictObject({ id: subject, offset }),
  async call({ id: written, offset = 0 }, visit) {
    const { kind, id } = await visit.ask((api) => identify(written, api));
    return detailText(
      await visit.ask<Work>((api) => (kind === "card" ? api.getCard({ id }) : api.getSwarm({ id, brief: true }))),
      offset,
    );
  },
});

const list = mcpTool({
  name: "list",
  operation: "listCards",
  description:
    "List swarms, newest first, or cards, oldest first. Use it to find an id that you have lost: a call of delegate is a swarm.",
  readOnly: true,
  input: contract.listCards.input.pick({ swarm: true, profile: true, cursor: true }).extend({
    of: oneOf("swarms", "cards")
      .optional()
      .describe("Default: cards if you name a swarm, and otherwise swarms and cards that stand alone."),
    status: listOf(text()).optional().describe("Any of these, such as running, done or failed."),
    search: contract.listCards.input.shape.search.describe("Text that they mention."),
    board: contract.listSwarms.input.shape.board,
    everyone: flag.optional().describe("Include what others created."),
  }),
  async call({ of, everyone, ...filter }, visit) {
    const { lines, next } = await visit.ask(async (api) => {
      const creator = everyone || filter.swarm ? undefined : (await api.getMe({})).actor.name;
      const request = { ...filter, board: filter.board ?? visit.board, creator, limit: LINES };
      if (filter.swarm || of === "cards") return cardLines(api, request);
      const swarms = await swarmLines(api, request);
      return of || filter.cursor
        ? swarms
        : { ...swarms, lines: [...swarms.lines, ...(await looseLines(api, request))] };
    });
    if (lines.length === 0)
      return `None. Try fewer filters, "of": "${of === "cards" ? "swarms" : "cards"}", or "everyone": true.`;
    return [...lines, ...(next ? [`[There are more. Call again with "cursor": "${next}".]`] : [])].join("\n");
  },
});

/* Which statuses there are depends on what is listed, so the operations check them, and name those that they know. */

async function cardLines(api: Api, request: object) {
  const { cards, next } = await api.listCards({ ...(request as InputOf<"listCards">), all: true, brief: true });
  return { lines: cards.map(cardLine), next };
}

/** Cards from add_card belong to no listed swarm. The newest are the ones that an agent is most likely to have lost track of. */
async function looseLines(api: Api, { status, limit: _, ...request }: { status?: string[]; limit: number }) {
  const { cards } = await api.listCards({ ...request, loose: true, brief: true });
  const newest = cards.filter((card) => status?.includes(card.status) ?? true).slice(-LINES);
  return newest.length > 0 ? ["Cards that stand alone:", ...newest.reverse().map(cardLine)] : [];
}

async function swarmLines(api: Api, request: object) {
  const { swarms, next } = await api.listSwarms(request as InputOf<"listSwarms">);
  return { lines: swarms.map(swarmLine), next };
}

export const inspectTools = [wait, list, show];
