import { resolve } from "node:path";
import type { Card } from "../board/card";
import { fansOut, isContestant } from "../board/fan-out";
import { canWrite, isAgent } from "../board/profile";
import type { Run } from "../board/run";
import { sandboxOf } from "../board/sandbox";
import { RemoteSite } from "../fleet/remote-site";
import { RemoteTree } from "../fleet/remote-tree";
import { BoardTools } from "../runners/board-tools";
import { BriefingFile } from "../runners/briefing-file";
import { Delivered } from "../runners/delivered";
import type { Job } from "../runners/runner";
import { addToView } from "../sandbox/view";
import { hasFailedCheck } from "../store/checks";
import { reopenedAt } from "../store/follow-ups";
import type { Store } from "../store/store";
import type { RunFiles } from "../system/home";
import { TranscriptWriter } from "../system/transcript-file";
import { keepArtifacts } from "../workspaces/artifacts";
import { Git, identityFor } from "../workspaces/git/git";
import { prepareWorkspace, worktreeOf } from "../workspaces/workspace";
import { requireWrittenSince } from "../workspaces/written-since";
import { LiveChildren } from "./children";
import { completeBriefing } from "./complete-briefing";
import type { Started } from "./decisions";
import type { LiveRun } from "./live-run";
import { LivePeers } from "./peers";
import { permissionAsker } from "./permission";
import type { RunServices } from "./run-services";
import { secretsOf } from "./secrets";
import { Suspension } from "./suspension";
import { ToolTurns } from "./tool-turns";

/** Gets a run's files and workspace ready, and gathers all that its runner may use. */
export async function prepareJob(live: LiveRun, started: Started, services: RunServices): Promise<Job> {
  const { store, home, url, toolSlots, record } = services;
  const { run, token, card, swarm, recovered } = started;
  const { id: runId, cardId, swarmId } = run;
  const files = home.run(runId);
  const git = swarm.repository && Git.of(swarm.repository, { env: services.env, signal: live.signal, run });
  const briefing = await completeBriefing(started, git, services, live);
  if (briefing !== started.briefing && !recovered) await record((tx) => tx.write.briefings.update(run, briefing));
  const unfinished = unfinishedBefore(run, card, store);
  const workspace = await prepareWorkspace(card, swarm, services);
  const root = swarm.repository ? home.scratch(cardId) : workspace;
  const secrets = secretsOf(live, { swarm, workspace }, services);

  const transcript = new TranscriptWriter(
    files.transcript,
    (line) => live.report(line),
    (title, call) => live.pulse.noteCall(title, call),
  );
  const notice = (text: string) => transcript.add("notice", text);
  const keep = (paths: string[], into = files.artifacts) =>
    live.remote
      ? live.remote.site.keepArtifacts(paths, into)
      : keepArtifacts(paths, into, { workspace, root, secrets }, home);
  // The board reads these files for the worker, and an external one may have no way to read them itself.
  const keepNamed: typeof keep = async (paths, into) => {
    const role = run.profile.kind === "external" && store.runs.claimerOf(runId)?.role;
    if (role && role !== "owner") await requireWrittenSince(files.claimed, paths, workspace);
    return keep(paths, into);
  };
  const tools = new ToolTurns(live, toolSlots);
  const [suspension, delivered] = [new Suspension(live, services, tools), new Delivered()];
  const known = recovered || fansOut(card) ? undefined : (briefing.children ?? []);
  const children = new LiveChildren(live, services, suspension, delivered, known);
  const talks =
    swarm.topology === "hybrid" &&
    card.step === "work" &&
    run.purpose === "work" &&
    !fansOut(card) &&
    !isContestant(store.cards.rootOf(card));
  const peers = talks ? new LivePeers({ live, card, keep: keepNamed, suspension, delivered }, services) : undefined;
  const briefed = briefing.messages?.filter(({ id }) => !recovered || store.messages.get(id).deliveredAt !== null);
  void peers?.deliverWithBriefing(briefed ?? []);
  const job = withSignal({
    live,
    run,
    briefing,
    briefingFile: new BriefingFile(files.briefing, briefing),
    workspace,
    root,
    explain(refusal) {
      if (!live.refusals.has(refusal)) notice(refusal);
      live.refusals.add(refusal);
    },
    files,
    secrets,
    identity: swarm.repository ? identityFor(swarm.repository) : {},
    earlier: unfinished.map(({ id }) => home.run(id)),
    // A deferral counts until somebody wipes the slate.
    insists: unfinished[0]?.outcome === "deferred" && card.deferrals === 0,
    api: { url, token },
    transcript,
    children,
    peers,
    delivered,
    board: new BoardTools(
      { briefing, children, peers, delivered, notice, canWrite: canWrite(run.profile) },
      keepNamed,
      secrets,
    ),
    keepArtifacts: keep,
    steered: live.steered,
    feedback: () => store.feedback.ofCard(cardId),
    report: (activity) => live.report(activity),
    noteWrite: (path) => live.pulse.written.add(resolve(workspace, path)),
    notice,
    stop: (outcome) => live.stop(outcome),
    whileWaiting: (cause, reason, promise) => live.whileWaiting(cause, reason, promise),
    timeTool: () => live.timeTool(),
    meter: (request) => record((tx) => tx.addRequest({ ...request, runId, cardId, swarmId })),
    askPermission: permissionAsker(live, services),
    withToolSlot: (work) => tools.take(work),
  });
  if (sandboxOf(run.profile) && run.profile.queue === undefined) showArrivals(live, files, services);
  if (run.profile.queue !== undefined) {
    const site = new RemoteSite(job, { ...services, card, swarm });
    const own = git && worktreeOf(swarm, cardId, git, home);
    live.remote = { site, tree: own ? new RemoteTree(own, { ...services, job, site }) : undefined };
    job.site = site;
  }
  return job;
}

/** All jobs share it. A getter of its own would keep each job in memory until V8's next full collection. */
function signalOfJob(this: { live: LiveRun }): AbortSignal {
  return this.live.signal;
}

function withSignal(job: Omit<Job, "signal"> & { live: LiveRun }): Job {
  return Object.defineProperty(job as Omit<Job, "signal">, "signal", { enumerable: true, get: signalOfJob }) as Job;
}

/** A confined process sees only the files that it was given, and its children and its peers give it more as it runs. */
function showArrivals({ run, changed }: LiveRun, files: RunFiles, { store, home }: RunServices): void {
  changed.listen(() => {
    const artifacts = store.handoffs.childrenOf(run.cardId).flatMap((child) => child.artifacts);
    const sent = store.messages.to(run.cardId).flatMap(({ artifact }) => artifact ?? []);
    addToView([...artifacts, ...sent], files, home);
  });
}

/** When its work was last dropped, unless that has been undone. */
function droppedForGoodAt({ id, swarmId }: Card, store: Store): number {
  const droppedAt = store.commits.ofCard(id)?.droppedAt ?? 0;
  return (store.events.ofType("card.restored", swarmId, id)[0]?.at ?? 0) >= droppedAt ? 0 : droppedAt;
}

const RESUMABLE: Run["outcome"][] = ["blocked", "deferred", "interrupted"];

/**
 * The runs that this one carries on from, newest first: those of this attempt that stopped through no fault of the worker.
 * A conflict, a failed check or a follow-up reopens work that was handed off, and perhaps reviewed, so that counts too. A retry by a
 * person starts afresh, since the card may have been edited.
 */
function unfinishedBefore(run: Run, card: Card, store: Store): Run[] {
  if (!isAgent(run.profile)) return [];
  const earlier = [];
  const followedUpAt = run.purpose === "work" ? reopenedAt(card, store) : undefined;
  const droppedAt = followedUpAt === undefined ? 0 : droppedForGoodAt(card, store);
  let isReopened = false;
  for (const before of store.runs.ofCard(run.cardId).reverse()) {
    if (followedUpAt !== undefined && (before.endedAt ?? Number.POSITIVE_INFINITY) <= followedUpAt) {
      if (before.purpose === "work" && before.startedAt > droppedAt) earlier.push(before);
      continue;
    }
    if (before.id === run.id || (isReopened && before.purpose === "review")) continue;
    if (before.purpose !== run.purpose) break;
    const failedCheck = before.outcome === "failed" && before.attempt > card.forgiven && hasFailedCheck(before, store);
    if (failedCheck || (before.outcome === "conflicted" && card.conflict === "sent_back")) isReopened = true;
    else if (before.outcome === "handed_off" && isReopened) isReopened = false;
    else if (!RESUMABLE.includes(before.outcome)) break;
    earlier.push(before);
  }
  return earlier;
}
