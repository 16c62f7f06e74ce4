import { readFile } from "node:fs/promises";
import type { Briefing } from "../board/briefing";
import { Refusal } from "../board/refusal";
import { readTranscript } from "../system/transcript-pages";
import type { Handlers } from "./call";
import { requireOutput } from "./rights";

const PRUNED = "Retention has deleted this run's output.";

export const runHandlers = {
  async getBriefing({ id }, call) {
    const { store, home } = call;
    const run = store.runs.get(id);
    requireOutput(run.swarmId, call);
    const kept = () => readFile(home.run(run.id).keptBriefing, "utf8").then<Briefing>(JSON.parse);
    try {
      return store.briefings.ofRun(run.id) ?? (await kept());
    } catch {
      throw new Refusal("not_found", "This run's briefing is no longer in Muster's home.");
    }
  },

  async getTranscript({ id, from }, call) {
    const { store, home } = call;
    // The run is read before the file, so that a page which says that the run is over has all of its output.
    const run = store.runs.get(id);
    requireOutput(run.swarmId, call);
    const page = await readTranscript(home.run(run.id).transcript, from);
    const at = page.next === 0 ? store.swarms.get(run.swarmId).pruned?.logs : undefined;
    if (at !== undefined && at >= run.startedAt) page.entries.push({ at, kind: "notice", text: PRUNED });
    return { ...page, live: run.outcome === null };
  },
} satisfies Partial<Handlers>;
