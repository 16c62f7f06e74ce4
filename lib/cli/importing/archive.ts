import { parseArchive } from "../../board/archive/text";
import { count } from "../../board/words";
import type { ImportedArchive } from "../../contract/archives";
import { connect } from "../connect";
import { readInput } from "../run/plan-file";
import { mark, oneLine } from "../terminal";

export { isArchive } from "../../board/archive/text";

export interface ArchiveOptions {
  allowCommands?: boolean;
  board?: string;
  json?: boolean;
  /** The file's, if it has been read already. Standard input can be read only once. */
  text?: string;
}

export async function importArchive(file: string, { allowCommands, board, json, text }: ArchiveOptions): Promise<void> {
  const archive = parseArchive(text ?? (await readInput(file)), file === "-" ? "stdin" : file);
  const { client } = await connect();
  const result = await client.importArchive({ archive, board, allowCommands });
  for (const warning of result.warnings) console.error(`Warning: ${oneLine(warning)}`);
  if (json) return console.log(JSON.stringify(result, null, 2));
  const added = result.swarms.filter(({ skipped }) => !skipped).length;
  const outcome = added > 0 ? `Imported ${count(added, "swarm")} to the board "${result.board}".` : "Nothing was new.";
  console.log([...result.swarms.map(describe), outcome].join("\n"));
}

function describe({ id, title, status, cards, skipped }: ImportedArchive["swarms"][number]): string {
  const next = status === "paused" ? `; \`muster resume ${id}\` goes on` : "";
  const standing = skipped ? "already here, and left as it is" : `${status}, ${count(cards, "card")}${next}`;
  return `${mark(status, process.stdout)} ${id}  ${oneLine(title)}: ${standing}`;
}
