import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "../../lib/contract/client";
import { serveHere } from "../support/agents";
import { call } from "../support/model-server";
import { eventually } from "../support/server";
import { withTokens } from "../support/tokens";

export const hybrid = (...cards) => ({
  topology: "hybrid",
  cards: cards.map((card) =>
    typeof card === "string" ? { key: card, title: card, prompt: "Go." } : { title: card.key, prompt: "Go.", ...card },
  ),
});

export const use = (name, input) => ({ calls: [call(name, input)] });
export const byCard = (scripts) => (request) => scripts[request.card](request);

/** A swarm of external cards, so that the test itself can speak as each of them. */
export async function claimable(plan, { clock, ...config } = {}) {
  const profiles = { agent: { external: true, lease: "1h", timeout: "10h" } };
  const board = withTokens(await serveHere({ profiles, ...config }, {}, clock));
  const swarm = await board.start(plan);
  const idOf = (key) => swarm.cards.find((card) => card.key === key).id;
  const card = (key) => board.api.getCard({ id: idOf(key) });
  const runAs = ({ token }) => createClient({ url: board.server.url, token });
  return Object.assign(board, {
    runAs,
    swarm,
    idOf,
    card,
    write: (name, content) => writeFileSync(join(board.dir, name), content),
    waiting: (key) => eventually(async () => (await card(key)).stage).toBe("waiting"),
    states: async () => (await board.api.listMessages({ id: swarm.id })).messages.map(({ state }) => state),

    /** Claims the next card, and gives a client with its run's token. */
    async next() {
      const { run, briefing } = await board.api.claim({ profile: "agent", wait: 60 });
      const api = runAs(run);
      const finish = (handoff) => api.completeRun({ id: run.id, summary: "Done.", ...handoff });
      return { ...api, run, briefing, finish };
    },
  });
}
