import { boardOnRepository } from "../trust/support";

export const listing = (data, key = "find") => ({
  key,
  run: `cat > "$MUSTER_HANDOFF" <<'END'\n${JSON.stringify({ summary: "Found.", data })}\nEND`,
});

/** Runs the cards in a repository until they settle, and gives ways to ask after them by key. */
export async function night(cards, { plan, ...options } = {}) {
  const board = await boardOnRepository(options);
  const { id } = await board.begin(cards, plan);
  const now = () => board.settled({ id });
  const swarm = await now();
  const card = async (key) => (await now()).cards.find((each) => each.key === key);
  return Object.assign(board, {
    swarm,
    now,
    card,
    id: (key) => swarm.cards.find((each) => each.key === key).id,
    statuses: async () =>
      Object.fromEntries((await now()).cards.map((each) => [each.key, each.dropped ? "dropped" : each.status])),
    files: () => board.repo.filesOn(swarm.git.branch).filter((name) => name !== "shared.txt"),
    read: (name) => board.repo.git("show", `${swarm.git.branch}:${name}`),
  });
}
