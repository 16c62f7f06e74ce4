import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OWNER } from "../board/event";
import { readSource } from "../config/document/source";
import { installation } from "../system/installation";
import { perform } from "./perform";
import type { Runtime } from "./runtime";

/** On a board where nothing has ever happened, starts an example, so that the first thing seen is real work. */
export async function addSampleIfNew(runtime: Runtime): Promise<void> {
  if (runtime.store.events.lastId() > 0) return;
  const base = installation.examples;
  const plan = readSource(readFileSync(join(base, "parallel-first.yaml"), "utf8")).value;
  await perform("createSwarm", { plan, base }, { ...runtime, actor: OWNER, signal: new AbortController().signal });
}
