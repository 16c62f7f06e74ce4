import { join } from "node:path";
import prettyMs from "pretty-ms";
import { sandboxOf } from "../board/sandbox";
import type { Swarm } from "../board/swarm";
import { systemClock, withTimeout } from "../system/clock";
import { sha256 } from "../system/ids";
import type { CheckoutPool } from "../workspaces/git/checkout-pool";
import type { CleanCheckout } from "../workspaces/git/clean-checkout";
import type { Copy } from "../workspaces/git/copies";
import type { Git } from "../workspaces/git/git";
import type { Assignment } from "./runner";
import type { ScriptResult, ScriptRunner } from "./script";

/** A check of one commit. */
export interface CleanCheck extends Pick<Swarm, "setup"> {
  command: string;
  commit: string;
  /** The way from the top of the repository to where it runs. */
  prefix: string;
  copies: Copy[];
  /** It has just failed, perhaps because the setup had been made for another commit. */
  isRepeat?: boolean;
  /** Its copies include held-out files, so nothing that it prints may be shown. */
  isHidden?: boolean;
}

interface CheckHost {
  checkouts: CheckoutPool;
  scripts: ScriptRunner;
  repository(signal: AbortSignal): Git;
}

/** Runs it on a clean checkout. It has the card's `timeout` of its own, since a card's clock stops while it waits to be merged. */
export function runCleanCheck(check: CleanCheck, job: Assignment, host: CheckHost): Promise<ScriptResult> {
  const { swarmId, profile } = job.run;
  const sources = check.copies.map((copy) => ({ ...copy, source: undefined }));
  const recipe = sha256(JSON.stringify([check.setup, sources, profile.env, profile.sandbox]));
  return withTimeout(systemClock, profile.timeout * 1000, [job.signal], (signal) =>
    host.checkouts
      .use({ swarmId, recipe }, (checkout) =>
        checkIn(checkout, check, { ...job, signal, ...(check.isHidden && { report() {} }) }, host),
      )
      .catch((error): ScriptResult => {
        if (job.signal.aborted || !signal.aborted) throw error;
        return {
          kind: "ended",
          failure: `timed out after ${prettyMs(profile.timeout * 1000, { verbose: true })}`,
          output: "",
        };
      }),
  );
}

async function checkIn(
  checkout: CleanCheckout,
  { command, commit, prefix, setup, copies, isRepeat }: CleanCheck,
  job: Assignment,
  host: CheckHost,
): Promise<ScriptResult> {
  const git = host.repository(job.signal);
  const workspace = join(checkout.path, prefix, ".");
  const run = (script: string) => host.scripts(script, { ...job, workspace, root: checkout.path, isClean: true });
  // Looking for secrets lists folders, which must not be taken for the setup's doing.
  const learnSecrets = () => job.secrets.readEnvFiles(workspace);
  const runCheck = async () => {
    job.report("Running the check");
    await learnSecrets();
    return run(command);
  };
  // A check may have left it in any state, and starting from nothing mends them all.
  const fit = await checkout.reuse(git, commit).catch(() => undefined);
  if (fit && (fit === "exact" || setup === null || !isRepeat)) return runCheck();
  job.signal.throwIfAborted();
  let failedSetup: ScriptResult | undefined;
  const setUp = async (script: string) => {
    job.report("Setting up a clean checkout");
    const result = await run(script);
    if (result.kind === "lost" || result.failure)
      failedSetup = result.kind === "lost" ? result : { ...result, inSetup: true };
    return !failedSetup;
  };
  await checkout.create(
    git,
    { commit, copies, sandbox: sandboxOf(job.run.profile) },
    setup === null ? undefined : { before: learnSecrets, run: () => setUp(setup) },
  );
  return failedSetup ?? runCheck();
}
