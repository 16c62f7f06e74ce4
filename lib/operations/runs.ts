import { readFile } from "node:fs/promises";
import type { Briefing } from "../board/briefing";
import { Refusal } from "../board/refusal";
import { briefingFor } from "../store/briefings";
import { readTranscript } from "../system/transcript-file";
import type { Handlers } from "./call";
import { requireOutput } from "./rights";

const PRUNED = "Retention has deleted this run's output.";

export const runHandlers = {
  async getBriefing({ id }, call) {
    const { store, home } = call;
    const run = store.runs.get(id);
    requireOutput(run.swarmId, call);
    try {
      return JSON.parse(await readFile(home.run(run.id).briefing, "utf8")) as Briefing;
    } catch {
      // A run is on record a moment before its file is written.
      if (run.outcome === null)
        return briefingFor(run, store.cards.get(run.cardId), store.swarms.get(run.swarmId), store);
      throw new Refusal("not_found", "This run's briefing is no longer in Muster's home.");
    }
  },

  async getTranscript({ id, from }, call) {
    const { store, home } = call;
    // Read before the file, so that a page which says that the run is over has all of its output.
    const run = store.runs.get(id);
    requireOutput(run.swarmId, call);
    const page = await readTranscript(home.run(run.id).transcript, from);
    const at = page.next === 0 ? store.swarms.get(run.swarmId).pruned?.logs : undefined;
    if (at !== undefined && at >= run.startedAt) page.entries.push({ at, kind: "notice", text: PRUNED });
    return { ...page, live: run.outcome === null };
  },
} satisfies Partial<Handlers>;
