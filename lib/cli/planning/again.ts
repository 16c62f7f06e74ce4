import { newId } from "../../system/ids";
import { EXIT } from "../exit";
import { findSwarmId } from "../find";
import { Link } from "../run/link";
import { type RunOptions, seeThrough } from "../run/run";
import { printDraft } from "./print";

export async function rerun(name: string, options: RunOptions & { draft?: boolean; all?: boolean }): Promise<number> {
  const link = await Link.open();
  const id = await findSwarmId(link.connection.client, name);
  const request = { id, draft: options.draft, all: options.all, wait: 0, idempotencyKey: newId() };
  const submitted = link.persist((client) => client.rerunSwarm(request), 3);
  if (!options.draft) return seeThrough(submitted, options, link);
  await printDraft(await submitted, link.connection, options);
  return EXIT.done;
}
