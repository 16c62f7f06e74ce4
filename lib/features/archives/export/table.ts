import { shorten } from "../../../board/words";
import type { CardView } from "../../../contract/views";
import type { Viewer } from "../../../operations/call";
import { cardViews } from "../../../operations/card-view";
import { csvOf } from "../../../system/csv";

/** Excel spills a cell of over 32,767 characters into rows of its own, where the text could begin a formula. */
export const CELL_CHARACTERS = 32_000;

type Row = CardView & { swarm: string; prompt: string | null };

const timeOf = (at: number | null) => (at === null ? null : new Date(at).toISOString());

export const COLUMNS: Record<string, (card: Row) => string | number | null> = {
  swarm: ({ swarm }) => swarm,
  phase: ({ phase }) => phase,
  key: ({ key }) => key,
  title: ({ title }) => title,
  status: ({ status }) => status,
  profile: ({ profile }) => profile,
  after: ({ after }) => after.join(", "),
  parent: ({ parent }) => parent,
  prompt: ({ prompt }) => prompt,
  run: ({ run }) => run,
  summary: ({ handoff }) => handoff?.summary ?? null,
  error: ({ error }) => error,
  attempts: ({ attempts }) => attempts,
  startedAt: ({ startedAt }) => timeOf(startedAt),
  endedAt: ({ endedAt }) => timeOf(endedAt),
  model: ({ model }) => model,
  inputTokens: ({ usage }) => usage.inputTokens,
  outputTokens: ({ usage }) => usage.outputTokens,
  cachedTokens: ({ usage }) => usage.cachedTokens,
  usd: ({ usage }) => usage.usd,
  id: ({ id }) => id,
  swarmId: ({ swarmId }) => swarmId,
};

/** One row for each card, children included. */
export function cardTable(swarmIds: string[], viewer: Viewer): string {
  const cards = swarmIds.flatMap((id): Row[] => {
    const { title, loose } = viewer.store.swarms.get(id);
    const cardDetails = viewer.store.cardDetails.ofSwarm(id);
    const prompts = new Map(viewer.store.cards.ofSwarm(id).map((card) => [card.id, card.prompt]));
    return cardViews(cardDetails, viewer).map((card) => ({
      ...card,
      swarm: loose ? "" : title,
      prompt: prompts.get(card.id) ?? null,
    }));
  });
  const rows = cards.map((card) =>
    Object.values(COLUMNS)
      .map((read) => read(card))
      .map((cell) => (typeof cell === "string" ? shorten(cell, CELL_CHARACTERS) : cell)),
  );
  return csvOf(rows, Object.keys(COLUMNS));
}
