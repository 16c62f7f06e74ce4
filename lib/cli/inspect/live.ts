import type { LiveRunView } from "../../contract/live";
import { stageOf } from "../../contract/progress";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { plainTable } from "../table";
import { oneLine } from "../terminal";
import { ago, spent } from "./figures";

export async function listLive(name: string | undefined, { json, board }: { json?: boolean; board?: string }) {
  const { client } = await connect();
  const swarm = name === undefined ? undefined : await findSwarmId(client, name);
  const { runs } = await client.listLiveRuns({ swarm, board, git: true });
  if (json) return console.log(JSON.stringify({ runs }, null, 2));
  if (runs.length === 0) return console.error("Nothing is running.");
  console.log(plainTable(["card", "title", "concern", "now", "progress", "spent", "files"], runs.map(cellsOf)));
  for (const { card, concerns } of runs)
    for (const { text } of concerns) console.error(oneLine(`${card.key}: ${text}`));
}

function cellsOf({ card, concerns, secondsSinceProgress: seconds, files }: LiveRunView): string[] {
  return [
    card.id,
    card.title,
    concerns.map(({ kind }) => kind).join(", "),
    stageOf(card) ?? card.activity ?? "",
    seconds === null ? "waiting" : ago(Date.now() - seconds * 1000),
    spent(card.usage),
    files ? [...files.paths.slice(0, 2), ...(files.count > 2 ? [`+${files.count - 2}`] : [])].join(" ") : "",
  ];
}
