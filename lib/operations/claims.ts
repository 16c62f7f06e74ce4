import { hasEnded } from "../board/card";
import { findProfile, type Policy } from "../board/profile";
import { badInput, messageOf, Refusal, refuse } from "../board/refusal";
import { hasWorker, type Run } from "../board/run";
import { allowsBoard } from "../board/token";
import { noSuch } from "../board/words";
import { policyOf } from "../config/policy";
import type { Call, Handlers } from "./call";
import type { LiveJob } from "./live-job";
import { everyPolicy } from "./project/lookup";
import { forbid, isRevoked, requireProfile } from "./rights";
import { withWaitLimit } from "./wait";

export const claimHandlers = {
  async claim({ profile, wait = 0 }, call) {
    requireProfile(profile, call);
    requireExternal(profile, call);
    const takes = (board: string) => allowsBoard(call.scope, board) && !isRevoked(call);
    const claimer = { profile, actor: call.actor, takes };
    const job = await withWaitLimit(wait, call, (stopWaiting) => call.dispatcher.claims.claim(claimer, stopWaiting));
    if (!job) return null;
    const { run, api, briefing, workspace } = job;
    const { lease, constraints } = run.profile;
    return {
      run: { id: run.id, token: api.token, lease: lease ?? 0, attempt: run.attempt },
      briefing,
      constraints,
      workspace,
      peers: job.peers?.list(),
    };
  },

  async heartbeatRun({ id, activity = "" }, call) {
    const job = (await claimedJob(id, call)) ?? refuseEnded(call.store.runs.get(id));
    job.report(activity);
    if (activity) job.notice(activity);
    return { lease: job.run.profile.lease ?? 0, feedback: job.feedback().map(({ text }) => text) };
  },

  async completeRun({ id, summary = "", data = null, artifacts = [] }, call) {
    const job = await claimedJob(id, call);
    if (job) requireChildrenEnded(job);
    await job?.board.handOff({ summary, data, artifacts }).catch((error) => {
      throw new Refusal("bad_input", messageOf(error));
    });
    const run = await ended(id, call);
    return run.outcome === "handed_off" || (run.outcome === null && !hasWorker(run)) ? {} : refuseEnded(run);
  },

  async failRun({ id, error }, call) {
    const job = await claimedJob(id, call);
    if (job && !job.board.conclude({ kind: "failed", error }) && !hasWorker(call.store.runs.get(id))) {
      refuse("This run has already handed off, and its work is being checked.");
    }
    const run = await ended(id, call);
    return run.outcome === "failed" && run.detail === error ? {} : refuseEnded(run);
  },
} satisfies Partial<Handlers>;

/** A swarm keeps the profiles that it started with, so one that has left the config may still have cards. */
function requireExternal(name: string, call: Call): void {
  const { config, store, dispatcher } = call;
  const current = policyOf(config.fresh());
  const isExternalIn = (policy?: Policy) => policy && findProfile(policy, name)?.kind === "external";
  if (isExternalIn(current)) return;
  const frozen = new Set([...dispatcher.scheduler.graph.swarms.values()].map(({ swarm }) => swarm.policyId));
  if ([...frozen].some((id) => isExternalIn(store.policies.get(id)))) return;
  if (everyPolicy(call).some(isExternalIn)) return;
  const known = current.profiles.flatMap((profile) => (profile.kind === "external" && profile.name) || []);
  const advice = 'Only a profile with "external: true" in the config can be claimed.';
  const message = findProfile(current, name) ? advice : noSuch("external profile", name, known, advice);
  throw badInput([{ path: ["profile"], message }]);
}

/** Waiting for the children to end could take for ever, since this may be the only worker that can do them. */
function requireChildrenEnded({ children }: LiveJob): void {
  const open = children.list().find(({ status }) => !hasEnded(status));
  if (!open) return;
  const advice = `Wait for it with GET /api/cards/${open.id}?wait=60, or cancel it, and then complete again.`;
  throw new Refusal("bad_input", `Not recorded, because its child ${open.key} has not ended. ${advice}`);
}

function claimedJob(id: string, { actor, store, dispatcher, signal }: Call): Promise<LiveJob | undefined> {
  if (actor.name !== id) forbid("That token belongs to another run.");
  const run = store.runs.get(id);
  if (run.profile.kind === "external") return dispatcher.supervisor.jobFor(run, signal);
  forbid(
    "Only a claimed card can be ended with this request. A command ends by exiting, and an agent by calling its tool.",
  );
}

/** The answer waits for the disk, so that what was acknowledged outlasts a crash. */
async function ended(id: string, { dispatcher, store, signal }: Call): Promise<Run> {
  const isOnRecord = (run: Run) => run.outcome !== null || !hasWorker(run);
  await dispatcher.changed.until(() => isOnRecord(store.runs.get(id)), signal);
  return store.runs.get(id);
}

function refuseEnded({ outcome, detail }: Run): never {
  if (outcome === null) throw new Error("The server is stopping. Send this again when it is back.");
  const how = outcome.replace("_", " ");
  refuse(`This run has already ended (${how}), so stop working on it. ${detail ?? ""}`.trim());
}
