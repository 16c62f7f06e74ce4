import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { isAgent } from "../board/profile";
import type { Run } from "../board/run";
import { BoardTools } from "../runners/board-tools";
import type { Job } from "../runners/runner";
import { briefingFor } from "../store/briefings";
import type { Store } from "../store/store";
import { TranscriptWriter } from "../system/transcript-file";
import { keepArtifacts } from "../workspaces/artifacts";
import { prepareWorkspace } from "../workspaces/workspace";
import { LiveChildren } from "./children";
import type { LiveRun } from "./live-run";
import { permissionAsker } from "./permission";
import type { JobSupplies } from "./supplies";

/** Gets a run's files and workspace ready, and gathers all that its runner may use. */
export async function prepareJob(live: LiveRun, token: string, supplies: JobSupplies): Promise<Job> {
  const { store, home, url, toolSlots, record } = supplies;
  const { run, signal } = live;
  const { id: runId, cardId, swarmId } = run;
  const files = home.run(runId);
  const briefing = briefingFor(run, store);
  const swarm = store.swarms.get(swarmId);
  const earlier = unfinishedBefore(run, store).map(({ id }) => home.run(id));
  await mkdir(files.dir, { recursive: true });
  // A run that outlived the last server has its briefing already.
  if (!existsSync(files.briefing)) await writeFile(files.briefing, JSON.stringify(briefing), { mode: 0o400 });
  const workspace = await prepareWorkspace(swarm, store.cards.rootOf(store.cards.get(cardId)).id, home);

  const transcript = new TranscriptWriter(files.transcript, (line) => live.report(line));
  const keep = async (paths: string[]) =>
    paths.length > 0 ? keepArtifacts(paths, workspace, files.artifacts, home) : [];
  const children = new LiveChildren(live, supplies, briefing.children ?? []);
  return {
    run,
    briefing,
    workspace,
    files,
    earlier,
    api: { url, token },
    signal,
    transcript,
    children,
    board: new BoardTools(briefing, keep, children),
    keepArtifacts: keep,
    steered: live.steered,
    feedback: () => store.feedback.ofCard(cardId),
    report: (activity) => live.report(activity),
    notice: (text) => transcript.add("notice", text),
    stop: (outcome) => live.stop(outcome),
    whileWaiting: (reason, promise) => live.whileWaiting(reason, promise),
    meter: (request) => record((tx) => tx.addRequest({ ...request, runId, cardId, swarmId })),
    askPermission: permissionAsker(live, supplies),
    async withToolSlot(work) {
      const waits = toolSlots.isFull();
      const slot = toolSlots.acquire(signal);
      const release = await (waits ? live.whileWaiting("Waiting for a free tool slot", slot) : slot);
      return work().finally(release);
    },
  };
}

/** The runs of this attempt that stopped through no fault of the worker, newest first. */
function unfinishedBefore(run: Run, store: Store): Run[] {
  if (!isAgent(run.profile)) return [];
  const before = store.runs.ofCard(run.cardId).filter(({ id }) => id !== run.id);
  const lastFreshStart = before.findLastIndex(({ outcome }) => outcome === "failed" || outcome === "cancelled");
  return before.slice(lastFreshStart + 1).reverse();
}
