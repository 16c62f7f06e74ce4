import { refuse, refuseInput } from "../../board/refusal";
import type { Trashed } from "../../board/trash";
import { shorten } from "../../board/words";
import type { Client } from "../../contract/client";
import { moment } from "../automation/output";
import { connect } from "../connect";
import { type OutputOptions, perform, print } from "../output";
import { plainTable } from "../table";
import { warn } from "../terminal";

export async function list(options: OutputOptions): Promise<void> {
  const result = await (await connect()).client.listTrash({});
  const rows = result.trash.map(({ id, kind, name, title, from, replaced, keptUntil }) => [
    id,
    replaced ? `replaced ${kind}` : kind,
    name,
    shorten(title ?? "", 40),
    shorten(from ?? "", 40),
    moment(keptUntil),
  ]);
  print(
    options,
    result,
    plainTable(["Id", "Kind", "Name", "Title", "From", "Kept until"], rows, "The trash is empty."),
  );
}

export function undo(meant: string | undefined, options: OutputOptions): Promise<void> {
  return perform(options, async (client) => {
    const result = await client.restoreFromTrash({ entry: await findEntry(client, meant) });
    warn(result.warnings);
    return { result, sentence: `Brought back ${describe(result)}.` };
  });
}

export function erase(meant: string, options: OutputOptions): Promise<void> {
  return perform(options, async (client) => {
    const result = await client.eraseFromTrash({ entry: await findEntry(client, meant) });
    return { result, sentence: `Erased ${describe(result)}.` };
  });
}

/** What matches no name is left to the server, which knows ids and KIND:NAME. */
async function findEntry(client: Client, meant: string | undefined): Promise<string> {
  const { trash } = await client.listTrash({});
  if (meant === undefined) return trash[0]?.id ?? refuse("The trash is empty, so there is nothing to undo.");
  const matches = trash.filter(({ name }) => name === meant);
  if (matches.length < 2) return matches[0]?.id ?? meant;
  const lines = matches.slice(0, 10).map((each) => `  ${each.id}  ${describe(each)}`);
  refuseInput(
    [`Several entries are named "${meant}". Give one of these ids, which are listed newest first:`, ...lines].join(
      "\n",
    ),
  );
}

function describe({ kind, name, from, replaced }: Trashed): string {
  return `the ${replaced ? "earlier " : ""}${kind} "${name}"${from === null ? "" : ` of "${shorten(from, 60)}"`}`;
}
