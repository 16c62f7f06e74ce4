import { CARD_STATUSES } from "../../board/card";
import { Refusal } from "../../board/refusal";
import { SWARM_STATUSES } from "../../board/swarm";
import { noSuch } from "../../board/words";
import { tally } from "../../contract/progress";
import type { CardView, SwarmSummary } from "../../contract/views";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { table } from "../table";
import { mark } from "../terminal";
import { cardTable } from "./card-table";
import { ago } from "./figures";

interface ListOptions {
  json?: boolean;
  board?: string;
  status?: string[];
  search?: string;
  limit: number;
}

const STATUSES: string[] = [...new Set([...CARD_STATUSES, ...SWARM_STATUSES])];

export async function list(swarm: string | undefined, options: ListOptions): Promise<void> {
  const { json, board, status, search = "", limit } = options;
  const unknown = status?.find((each) => !STATUSES.includes(each));
  if (unknown !== undefined) throw new Refusal("bad_input", noSuch("status", unknown, STATUSES));
  const { client } = await connect();
  const wanted = (each: CardView | SwarmSummary) =>
    (status?.includes(each.status) ?? true) && each.title.toLowerCase().includes(search.toLowerCase());
  const allSwarms = swarm === undefined ? (await client.listSwarms({ board })).swarms.filter(wanted) : [];
  const allCards = (
    await (swarm === undefined
      ? client.listCards({ board, brief: true })
      : client.getSwarm({ id: await findSwarmId(client, swarm), brief: true }))
  ).cards.filter(wanted);
  const [swarms, cards] = [allSwarms.slice(0, limit), allCards.slice(0, limit)];
  const more = allSwarms.length > limit || allCards.length > limit;

  if (json) return console.log(JSON.stringify({ swarms, cards, more }, null, 2));
  const tables = [swarms.length > 0 && swarmTable(swarms), cards.length > 0 && cardTable(cards)].filter(Boolean);
  if (tables.length > 0) console.log(tables.join(process.stdout.isTTY ? "\n\n" : "\n"));
  else
    console.error(
      status || search ? "Nothing matches." : "There is nothing here yet. `muster add` and `muster run` give work.",
    );
  if (more) console.error("There are more. Raise --limit, or narrow the list with --status or --search.");
}

function swarmTable(swarms: SwarmSummary[]): string {
  return table(
    [
      { heading: "SWARM", style: "dim" },
      { heading: "STATUS" },
      { heading: "TITLE", style: "bold" },
      { heading: "CARDS" },
      { heading: "CREATED", style: "dim" },
    ],
    swarms.map(({ id, status, title, counts, createdAt }) => ({
      mark: mark(status, process.stdout),
      cells: [id, status, title, tally(counts), ago(createdAt)],
    })),
  );
}
