import { newId } from "../../system/ids";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { Link } from "../run/link";
import { type RunOptions, seeThrough } from "../run/run";
import { type PrintOptions, printDraft, printPlan } from "./print";

export async function exportPlan(id: string, options: PrintOptions): Promise<void> {
  printPlan((await (await connect()).client.getSwarmPlan({ id })).plan, options);
}

export async function rerun(id: string, options: RunOptions & { draft?: boolean }): Promise<number> {
  const link = await Link.open();
  const request = { id, draft: options.draft, wait: 0, idempotencyKey: newId() };
  const submitted = link.persist((client) => client.rerunSwarm(request), 3);
  if (!options.draft) return seeThrough(submitted, options, link);
  await printDraft(await submitted, link.connection, options);
  return EXIT.done;
}
