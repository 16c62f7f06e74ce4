import { parseArchive } from "../../board/archive/text";
import { count } from "../../board/words";
import type { ImportedArchive } from "../../contract/archives";
import { connect } from "../connect";
import { mark, oneLine, warn } from "../terminal";
import type { LocalFile } from "./file";

export interface ArchiveOptions {
  allowCommands?: boolean;
  board?: string;
  copy?: boolean;
  print?: boolean;
  json?: boolean;
}

export async function importArchive({ name, text }: LocalFile, options: ArchiveOptions): Promise<void> {
  const { allowCommands, board, copy, print, json } = options;
  const archive = parseArchive(text, name);
  const { client } = await connect();
  const result = await client.importArchive({ archive, board, allowCommands, copy, preview: print });
  warn(result.warnings);
  if (json) return console.log(JSON.stringify(result, null, 2));
  const commands = print ? result.commands.map(({ command, where }) => oneLine(`From ${where}: ${command}`)) : [];
  const added = result.swarms.filter(({ skipped }) => !skipped).length;
  const outcome = `${print ? "It would import" : "Imported"} ${count(added, "swarm")} to the board "${result.board}".`;
  const swarms = result.swarms.map((swarm) => describe(swarm, print));
  console.log([...swarms, ...commands, added > 0 ? outcome : "Nothing is new."].join("\n"));
  if (added < result.swarms.length)
    console.error(oneLine(`To import the skipped swarms as copies on the board "${result.board}", add --copy.`));
}

function describe({ id, title, status, cards, skipped }: ImportedArchive["swarms"][number], print = false): string {
  const next = status === "paused" && !print ? `; \`muster resume ${id}\` goes on` : "";
  const standing = skipped ? "already here, and left as it is" : `${status}, ${count(cards, "card")}${next}`;
  return `${mark(status, process.stdout)} ${id}  ${oneLine(title)}: ${standing}`;
}
