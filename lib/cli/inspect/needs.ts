import { oneNamed } from "../../board/unknown-name";
import { count, shorten } from "../../board/words";
import type { Client } from "../../contract/client";
import { awaitsChoice } from "../../contract/fan-out";
import type { Need } from "../../contract/need";
import { topicOf } from "../../contract/progress";
import { connect } from "../connect";
import { type OutputOptions, printJson } from "../output";
import { howToChoose } from "../run/choice";
import { MOVES } from "../run/moves";
import { indented, mark, oneLine, paint } from "../terminal";

const out = process.stdout;
const TEXT_CHARACTERS = 5000;

export async function needs({ board, json }: OutputOptions & { board?: string }): Promise<void> {
  const { client } = await connect();
  if (board !== undefined) oneNamed("board", board, (await client.listBoards({})).boards);
  const result = await client.listNeeds({ board });
  if (json) printJson(result);
  else if (result.needs.length > 0) {
    const moves = await Promise.all(result.needs.map((need) => ownMoveOf(need, client)));
    console.log(result.needs.map((need, index) => describe(need, moves[index])).join("\n\n"));
  } else console.error("Nothing waits for you.");
}

/** The command for some needs depends on the card. A choice among candidates has one for each. */
async function ownMoveOf({ kind, cardId }: Need, client: Client): Promise<string | undefined> {
  if (cardId === null || kind !== "review") return undefined;
  const card = await client.getCard({ id: cardId });
  return awaitsChoice(card) ? howToChoose(card, card.children) : undefined;
}

function describe(need: Need, ownMove?: string): string {
  const { kind, swarm, cardId, phaseId, title, text, holdsUp } = need;
  const topic = topicOf(need);
  const place = swarm.loose ? [] : [`in ${title === swarm.title ? "" : `"${swarm.title}" `}${swarm.id}`];
  const notes = [topic, ...place, ...(holdsUp > 0 ? [`holds up ${count(holdsUp, "card")}`] : [])];
  const symbol = mark(
    kind === "flag" ? "flagged" : topic === "failure" || kind === "rehearsal" ? "failed" : "needs_you",
    out,
  );
  const heading = `${symbol} ${paint("bold", oneLine(title), out)} ${paint("dim", oneLine(`(${notes.join(", ")})`), out)}`;
  const move = ownMove ?? MOVES[kind](kind === "profile" ? title : (cardId ?? phaseId ?? swarm.id));
  const gap = text.trim().includes("\n") ? "\n\n" : "\n";
  return `${heading}\n${indented([shorten(text.trim(), TEXT_CHARACTERS), move].filter(Boolean).join(gap))}`;
}
