import { parseArchive } from "../../board/archive/text";
import { count } from "../../board/words";
import type { ImportedArchive } from "../../contract/archives";
import { connect } from "../connect";
import { mark, oneLine, warn } from "../terminal";
import type { LocalFile } from "./file";

export interface ArchiveOptions {
  allowCommands?: boolean;
  board?: string;
  print?: boolean;
  json?: boolean;
}

export async function importArchive({ name, text }: LocalFile, options: ArchiveOptions): Promise<void> {
  const { allowCommands, board, print, json } = options;
  const archive = parseArchive(text, name);
  const { client } = await connect();
  const result = await client.importArchive({ archive, board, allowCommands, preview: print });
  warn(result.warnings);
  if (json) return console.log(JSON.stringify(result, null, 2));
  const commands = print ? result.commands.map(({ command, where }) => oneLine(`From ${where}: ${command}`)) : [];
  const added = result.swarms.filter(({ skipped }) => !skipped).length;
  const outcome = `${print ? "It would import" : "Imported"} ${count(added, "swarm")} to the board "${result.board}".`;
  const swarms = result.swarms.map((swarm) => describe(swarm, print));
  console.log([...swarms, ...commands, added > 0 ? outcome : "Nothing is new."].join("\n"));
}

function describe({ id, title, status, cards, skipped }: ImportedArchive["swarms"][number], print = false): string {
  const next = status === "paused" && !print ? `; \`muster resume ${id}\` goes on` : "";
  const standing = skipped ? "already here, and left as it is" : `${status}, ${count(cards, "card")}${next}`;
  return `${mark(status, process.stdout)} ${id}  ${oneLine(title)}: ${standing}`;
}
