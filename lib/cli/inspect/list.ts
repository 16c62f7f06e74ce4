import { Refusal } from "../../board/refusal";
import { SWARM_STANDINGS } from "../../board/swarm";
import { CARD_STATUSES } from "../../board/transitions";
import { oneNamed } from "../../board/unknown-name";
import { noSuch } from "../../board/words";
import type { Client } from "../../contract/client";
import { tally } from "../../contract/progress";
import type { SwarmSummary } from "../../contract/views";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { flaggedKeys } from "../run/flags";
import { table } from "../table";
import { mark } from "../terminal";
import { cardTable } from "./card-table";
import { ago } from "./figures";

interface ListOptions {
  json?: boolean;
  board?: string;
  status?: string[];
  search?: string;
  shelved?: boolean;
  limit: number;
}

const STATUSES: string[] = [...new Set([...CARD_STATUSES, ...SWARM_STANDINGS])];

export async function list(swarm: string | undefined, options: ListOptions): Promise<void> {
  const { json, status, search, shelved } = options;
  const unknown = status?.find((each) => !STATUSES.includes(each));
  if (unknown !== undefined) throw new Refusal("bad_input", noSuch("status", unknown, STATUSES));
  const { client } = await connect();
  if (options.board !== undefined) oneNamed("board", options.board, (await client.listBoards({})).boards);
  const id = swarm === undefined ? undefined : await findSwarmId(client, swarm);
  const [ofSwarms, ofCards] = await Promise.all([
    id ? undefined : swarmPage(client, options),
    cardPage(client, id, options),
  ]);
  const [swarms, cards] = [ofSwarms?.swarms ?? [], ofCards?.cards ?? []];
  const more = Boolean(ofSwarms?.next || ofCards?.next);

  if (json) return console.log(JSON.stringify({ swarms, cards, more }, null, 2));
  const tables = [swarms.length > 0 && swarmTable(swarms), cards.length > 0 && cardTable(cards)].filter(Boolean);
  if (tables.length > 0) console.log(tables.join(process.stdout.isTTY ? "\n\n" : "\n"));
  else
    console.error(
      status || search || shelved
        ? "Nothing matches."
        : "There is nothing here yet. Start with `muster draft`, `muster add` or `muster run`.",
    );
  const isNeeded = swarms.some(({ status }) => status === "needs_you") || flaggedKeys(cards).length > 0;
  if (isNeeded && !shelved) console.error("`muster needs` says what waits for you, and what to run.");
  if (more) console.error("There are more. Raise --limit, or narrow the list with --status or --search.");
}

function swarmPage(client: Client, { board, status: wanted, search, shelved, limit }: ListOptions) {
  const status = among(SWARM_STANDINGS, wanted);
  return status?.length === 0 ? undefined : client.listSwarms({ board, status, search, shelved, limit });
}

async function cardPage(
  client: Client,
  swarm: string | undefined,
  { board, status: wanted, search, shelved, limit }: ListOptions,
) {
  const status = among(CARD_STATUSES, wanted);
  if (status?.length === 0) return undefined;
  if (swarm || status || search) return client.listCards({ board, swarm, status, search, shelved, limit, brief: true });
  // The server lists the oldest first, and of loose cards it is the newest that are of interest.
  const { cards } = await client.listCards({ board, shelved, loose: true, brief: true });
  return { cards: cards.slice(-limit).reverse(), next: cards.length > limit };
}

function among<Status extends string>(known: readonly Status[], wanted: string[] | undefined): Status[] | undefined {
  return wanted && known.filter((status) => wanted.includes(status));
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
    swarms.map((swarm) => ({
      mark: mark(swarm.standing, process.stdout),
      cells: [swarm.id, swarm.standing, swarm.title, tally(swarm), ago(swarm.createdAt)],
    })),
  );
}
