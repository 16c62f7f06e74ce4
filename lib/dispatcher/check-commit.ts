import { mkdir, rm, writeFile } from "node:fs/promises";
import { handoffOf } from "../board/handoff";
import { profileFor } from "../board/profile";
import type { CommitCheck } from "../operations/call";
import { runCleanCheck } from "../runners/clean-check";
import { removeSandbox } from "../sandbox/view";
import { briefingFor } from "../store/briefings";
import { found } from "../store/found";
import { newId } from "../system/ids";
import { listCopies } from "../workspaces/git/copies";
import { Git, identityFor } from "../workspaces/git/git";
import type { Confinement } from "./confinement";
import type { RunServices } from "./run-services";
import { secretsOf } from "./secrets";
import { reportOf } from "./steps/run-context";

/** Runs a done card's check on another commit. If it fails, says how. */
export async function checkCommit(
  { run: finished, command, repository, commit, signal }: CommitCheck,
  services: Pick<RunServices, "store" | "home" | "config" | "env" | "url" | "scripts" | "checkouts"> & {
    confinement: Confinement;
  },
): Promise<string | undefined> {
  const { store, home, env, url } = services;
  const [card, swarm] = [store.cards.get(finished.cardId), store.swarms.get(finished.swarmId)];
  // An agent may have written since that run, and the owner may have changed the sandbox.
  const policy = found(store.policies.get(finished.policyId), "policy", finished.policyId);
  const profile = services.confinement.applyTo(profileFor(card, policy) ?? finished.profile, card, swarm, policy);
  const run = { ...finished, profile };
  const briefing = briefingFor(run, card, swarm, store);
  const files = home.run(newId());
  await mkdir(files.dir, { recursive: true });
  try {
    await writeFile(files.briefing, JSON.stringify(briefing));
    await writeFile(files.submission, JSON.stringify(store.handoffs.latestOf(card.id) ?? handoffOf("")));
    const gitUntil = (stop: AbortSignal) => Git.of(repository, { env, signal: stop });
    const copies = await listCopies(gitUntil(signal), repository.prefix, swarm.copy);
    const job = {
      run,
      briefing,
      files,
      secrets: secretsOf({ run, swarm, workspace: "", signal }, services),
      signal,
      workspace: "",
      root: "",
      explain() {},
      earlier: [],
      identity: identityFor(repository),
      api: { url, token: "" },
      report() {},
    };
    const check = { command, commit, copies, setup: swarm.setup, prefix: repository.prefix };
    const result = await runCleanCheck(check, job, { ...services, repository: gitUntil });
    return result.kind === "lost"
      ? "Muster's helper process ended while it ran."
      : reportOf(command, result, swarm).error;
  } finally {
    await rm(files.dir, { recursive: true, force: true });
    await removeSandbox(files.sandbox);
  }
}
