import { rm, writeFile } from "node:fs/promises";
import type { Briefing } from "../../board/briefing";
import type { Card } from "../../board/card";
import { type Handoff, handoffOf } from "../../board/handoff";
import type { Policy, Profile } from "../../board/profile";
import type { Run } from "../../board/run";
import type { Repository, Swarm } from "../../board/swarm";
import { BriefingFile } from "../../runners/briefing-file";
import { runCleanCheck } from "../../runners/clean-check";
import { removeSandbox } from "../../sandbox/view";
import { parametersFor } from "../../store/automation/parameters";
import { withFolder } from "../../system/files";
import { newId } from "../../system/ids";
import { Git, identityFor } from "../../workspaces/git/git";
import type { Confinement } from "../confinement";
import type { RunServices } from "../run-services";
import { secretsOf } from "../secrets";
import { Checker } from "./checker";
import { reportOf } from "./script-report";

export interface CheckServices
  extends Pick<
    RunServices,
    "store" | "home" | "clock" | "config" | "env" | "url" | "scripts" | "checkouts" | "toolSlots"
  > {
  confinement: Confinement;
}

/** The card in whose name checks run. */
interface Role {
  swarm: Swarm;
  repository: Repository;
  policy: Policy;
  card: Card;
  profile: Profile;
  /** Of a card that has run: what it was told, what it handed off, and its last run. */
  past?: { briefing: Briefing; handoff: Handoff | undefined; run: Run };
}

/** Lends a checker for use outside any run. Its processes get what those of the card would, and carry the id that it gives. */
export async function withStandIn<Result>(
  { swarm, repository, policy, card, profile: usual, past }: Role,
  services: CheckServices & { signal: AbortSignal },
  use: (checker: Checker, id: string) => Promise<Result>,
): Promise<Result> {
  const { store, home, env, url, signal, toolSlots } = services;
  // An agent may have written since the card ran, and the owner may have changed the sandbox.
  const run = runFor(card, services.confinement.applyTo(usual, card, swarm, policy), past?.run.attempt ?? 1);
  const { id, key, title, prompt } = card;
  const blank = { goal: swarm.goal, card: { id, key, title, prompt }, inputs: [], attempts: [], feedback: [] };
  const briefing = past?.briefing ?? { ...blank, ...parametersFor(run, swarm) };
  const files = home.run(run.id);
  const briefingFile = new BriefingFile(files.briefing, briefing);
  const gitUntil = (stop: AbortSignal) => Git.of(repository, { env, signal: stop, run });
  const secrets = secretsOf({ run, signal }, { swarm, workspace: "" }, services);
  const job = {
    ...{ run, briefing, briefingFile, files, secrets, signal, workspace: "", root: "", earlier: [] },
    ...{ identity: identityFor(repository), api: { url, token: "" }, explain() {}, report() {} },
  };
  const logs = past ? home.run(past.run.id) : files;
  const checker = new Checker({
    ...{ swarm, repository, store, git: gitUntil(signal), holdoutLog: logs.holdoutLog },
    async run(_, check, screen) {
      const release = await toolSlots.acquire(signal);
      const result = await runCleanCheck(check, job, { ...services, repository: gitUntil })
        .finally(release)
        .then(screen);
      if (result.kind === "lost") throw new Error("Muster's helper process ended while it ran.");
      return reportOf(check.command, result, swarm);
    },
  });
  try {
    await writeFile(withFolder(files.submission), JSON.stringify(past?.handoff ?? handoffOf("")));
    return await use(checker, run.id);
  } finally {
    briefingFile.release();
    await rm(files.dir, { recursive: true, force: true });
    await removeSandbox(files.sandbox);
  }
}

/** It is on no record. */
function runFor({ id: cardId, swarmId }: Card, profile: Profile, attempt: number): Run {
  const unused = { policyId: "", awaits: null, machine: null, tokenHash: "", startedAt: 0, endedAt: null };
  return {
    id: newId(),
    swarmId,
    cardId,
    purpose: "work",
    stage: "checking",
    attempt,
    profile,
    outcome: null,
    detail: null,
    ...unused,
  };
}
