import { stripVTControlCharacters } from "node:util";
import { inShell, processId } from "../system/processes/protocol";
import { environmentOf, type RunnerHost } from "./environment";
import { launch } from "./launch";
import type { Assignment } from "./runner";

/** Runs one of the owner's commands around a worker: a check, or a worktree's setup. */
export type ScriptRunner = (command: string, job: Assignment) => Promise<ScriptResult>;

/** `failure` finishes the sentence "The command …". With `inSetup`, it is that of the setup before a check. */
export type ScriptResult = { kind: "ended"; failure?: string; output: string; inSetup?: boolean } | { kind: "lost" };

/** It is given no token, because it answers to the owner and does not act for the worker. */
export function scriptRunnerOn(runnerHost: RunnerHost): ScriptRunner {
  return async (command, job) => {
    const { MUSTER_URL: _url, MUSTER_TOKEN: _token, ...variables } = environmentOf(job, runnerHost);
    const env = { ...variables, MUSTER_HANDOFF: job.files.submission };
    const request = {
      id: processId(job.run.id),
      argv: inShell(`exec 2>&1\n${command}`),
      cwd: job.workspace,
      env,
      input: "",
    };
    if (!job.isClean) await job.secrets.readEnvFiles(job.workspace);
    const end = await launch({ ...request, activity: job.report, signal: job.signal, isScript: true }, job, runnerHost);
    job.signal.throwIfAborted();
    if (end.kind === "not_started") return { kind: "ended", failure: "could not start", output: end.error };
    if (end.kind !== "exited") return { kind: "lost" };
    const failure = end.signal ? `was killed by ${end.signal}` : end.code ? `exited with code ${end.code}` : undefined;
    return {
      kind: "ended",
      failure,
      output: stripVTControlCharacters(
        [end.stdout + end.stderr, failure && end.refusal].filter(Boolean).join("\n"),
      ).trim(),
    };
  };
}
