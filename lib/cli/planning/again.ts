import { newId } from "../../system/ids";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { findSwarmId } from "../find";
import { Link } from "../run/link";
import { type RunOptions, seeThrough } from "../run/run";
import { type PrintOptions, printDraft, printPlan } from "./print";

export async function exportPlan(name: string, options: PrintOptions): Promise<void> {
  const { client } = await connect();
  printPlan((await client.getSwarmPlan({ id: await findSwarmId(client, name) })).plan, options);
}

export async function rerun(name: string, options: RunOptions & { draft?: boolean }): Promise<number> {
  const link = await Link.open();
  const id = await findSwarmId(link.connection.client, name);
  const request = { id, draft: options.draft, wait: 0, idempotencyKey: newId() };
  const submitted = link.persist((client) => client.rerunSwarm(request), 3);
  if (!options.draft) return seeThrough(submitted, options, link);
  await printDraft(await submitted, link.connection, options);
  return EXIT.done;
}
