import { Refusal } from "../../board/refusal";
import type { Client } from "../../contract/client";
import type { CardView } from "../../contract/views";

/** By its id, or by a key that only one unfinished swarm has. */
export async function findCard(client: Client, name: string, noun = "card"): Promise<CardView> {
  const byId = await unlessMissing(client.getCard({ id: name }));
  if (byId) return byId;

  const { swarms } = await client.listSwarms({});
  const unfinished = swarms.filter(({ status }) => status !== "done" && status !== "cancelled");
  const results = await Promise.all(unfinished.map(({ id }) => client.getSwarm({ id, brief: true })));
  const matches = results.flatMap(({ title, cards }) =>
    cards
      .filter(({ key }) => key === name)
      .map((card) => ({ id: card.id, line: `  ${card.id}  ${card.status}, in ${title}` })),
  );
  const [first, second] = matches;
  if (!first)
    throw new Refusal("not_found", `No ${noun} "${name}". Give an id, or a card's key in an unfinished swarm.`);
  if (!second) return client.getCard({ id: first.id });
  const lines = matches.map(({ line }) => line).join("\n");
  throw new Refusal("bad_input", `Several cards have the key "${name}". Give the id of one:\n${lines}`);
}

export function unlessMissing<Found>(request: Promise<Found>): Promise<Found | undefined> {
  return request.catch((error) => {
    if (error instanceof Refusal && error.code === "not_found") return undefined;
    throw error;
  });
}
