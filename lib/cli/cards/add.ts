import { buffer } from "node:stream/consumers";
import { writtenCard } from "../../board/card-keys";
import { sourceOfItems } from "../../board/fan-out";
import type { PlannedCard } from "../../board/plan";
import { Refusal } from "../../board/refusal";
import { shellWord } from "../../board/words";
import type { Client } from "../../contract/client";
import type { CardDetail } from "../../contract/views";
import { decodeText } from "../../system/files";
import { newId } from "../../system/ids";
import { findCard, findSwarmId } from "../find";
import { Link } from "../run/link";
import { attendRehearsal } from "../run/rehearsal";
import { namesOf } from "../run/result";
import { oneLine, printable } from "../terminal";
import { printAnswer, type WaitOptions } from "./wait";

interface AddOptions extends WaitOptions, PlannedCard {
  swarm?: string;
  phase?: string;
  board?: string;
  draft?: boolean;
  wait?: boolean;
}

/** Returns the exit code. */
export async function add(written: string | undefined, options: AddOptions): Promise<number> {
  if (options.phase !== undefined && options.swarm === undefined) {
    throw new Refusal("bad_input", "A phase belongs to a swarm. Name it with --swarm, or leave out --phase.");
  }
  const prompt = written === "-" ? decodeText(await buffer(process.stdin)) : written;
  if (![prompt, options.title, options.run].some((text) => text?.trim())) {
    throw new Refusal("bad_input", 'Say what to do: `muster add "PROMPT"`, or `muster add --run COMMAND`.');
  }
  const link = await Link.open();
  const send = await link.persist((client) => prepare(client, prompt, options), 3);
  const card = await link.persist(send, 3);
  const isLoose = options.swarm === undefined && card.parentId === null;
  // The card is made, so a failure to say where must not read as a refusal.
  const place =
    isLoose && !options.json ? await link.persist((client) => placeOf(card, client), 3).catch(() => "") : "";

  if (options.wait || options.timeout !== undefined) {
    // Begun first, so that by the time this is said, Ctrl-C is explained.
    const answered = printAnswer(card, link, options);
    console.error(`Added "${oneLine(card.title)}" (${card.id}), and waiting for it.${place}`);
    return answered;
  }
  // The id alone is the result, so that a script can keep it.
  console.log(options.json ? JSON.stringify(card, null, 2) : card.id);
  const advice =
    card.status === "draft" ? `\`muster start ${card.id}\` queues it` : `\`muster wait ${card.id}\` prints its answer`;
  if (!options.json) console.error(`Added "${oneLine(card.title)}". ${advice}.${place}`);
  return attendRehearsal(card);
}

/** Unlike a plan, a loose card works where the command is typed only if that has a project file, which nobody would guess. */
async function placeOf({ swarmId }: CardDetail, client: Client): Promise<string> {
  const { dir, board, git } = await client.getSwarm({ id: swarmId, brief: true });
  if (git?.builtOn.length)
    return `\nIt starts from the work of ${namesOf(git.builtOn)}, and its merge brings that too.`;
  if (dir === process.cwd()) return "";
  if (dir !== null) return printable(`\nIt works on ${dir}, the directory of its board.`);
  const remedy = `For later cards to work here: muster boards edit ${shellWord(board)} --dir .`;
  return printable(`\nIt works in an empty scratch directory, because its board has none. ${remedy}`);
}

/** Names are looked up once, so that a request which has to be repeated is the same request. */
async function prepare(
  client: Client,
  prompt: string | undefined,
  options: AddOptions,
): Promise<(client: Client) => Promise<CardDetail>> {
  const { phase, board, draft } = options;
  // A flag with the name of a card's key sets that key. --timeout is the exception: it limits the wait.
  const terms = writtenCard({ ...options, prompt, timeout: null });
  const request = { draft, idempotencyKey: newId() };
  if (options.swarm === undefined) {
    const after = options.after && (await prerequisites(client, options.after));
    const card = { ...terms, board, after, each: options.each && (await listById(client, options.each)) };
    return (current) => current.createCard({ ...request, cwd: process.cwd(), card });
  }
  const id = await findSwarmId(client, options.swarm);
  const after = options.after && (await keysIn(client, id, options.after));
  return (current) => current.addCard({ ...request, id, card: { ...terms, phase, after } });
}

/** A loose card names them by id. A card's child names its siblings by key, and its token can look up only ids. */
async function prerequisites(client: Client, names: string[]): Promise<string[]> {
  const { actor } = await client.getMe({});
  const siblingKey = (name: string) =>
    client.getCard({ id: name }).then(
      ({ key }) => key,
      () => name,
    );
  return Promise.all(
    names.map(async (name) => (actor.role === "run" ? siblingKey(name) : (await findCard(client, name)).id)),
  );
}

/** A loose card names the source of its items by id too. */
async function listById(client: Client, each: string): Promise<string> {
  const { key, path } = sourceOfItems(each, () => false);
  return path.length > 0 ? [...(await prerequisites(client, [key])), ...path].join(".") : each;
}

/** A name that fits no card is passed on, for the server to suggest what was meant. */
async function keysIn(client: Client, id: string, names: string[]): Promise<string[]> {
  const { cards } = await client.getSwarm({ id, brief: true });
  return names.map((name) => {
    if (name.length < 4 || cards.some(({ key }) => key === name)) return name;
    const [match, another] = cards.filter((card) => card.parent === null && card.id.startsWith(name));
    return match && !another ? match.key : name;
  });
}
