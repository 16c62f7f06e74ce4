import { stripVTControlCharacters } from "node:util";
import { findProgram } from "../system/find-program";
import { processId, SHELL } from "../system/processes/protocol";
import { environmentOf, type RunnerHost } from "./environment";
import { launch } from "./launch";
import type { Assignment } from "./runner";

/** Runs one of the owner's commands around a worker: a check, or a worktree's setup. */
export type ScriptRunner = (command: string, job: Assignment) => Promise<ScriptResult>;

/** `failure` finishes the sentence "The command …". With `inSetup`, it is that of the setup before a check. */
export type ScriptResult = { kind: "ended"; failure?: string; output: string; inSetup?: boolean } | { kind: "lost" };

/** Debian's own shell lacks `pipefail`, and a system that has no bash, such as Alpine, has a shell with it. */
const SHELL_WITH_PIPEFAIL = findProgram("bash", "/", { ...process.env, PATH: `/bin:${process.env.PATH}` }) ?? SHELL;
/** A queue's machine has to be able to send it in one request. */
export const MOST_CHARACTERS = 4_000_000;
/** What a shell reports of a program that wrote to a pipe which nothing read any more. */
const BROKEN_PIPE = 141;
const READ_ALL =
  "A later part of a pipeline, such as `head` or `grep -q`, left before an earlier one had finished. Use one that reads it all.";

/** As in CI, it fails if any of its lines, or any part of a pipeline, does. It is given no token, because it answers to the owner and does not act for the worker. */
export function scriptRunnerOn(runnerHost: RunnerHost): ScriptRunner {
  return async (command, job) => {
    const { MUSTER_URL: _url, MUSTER_TOKEN: _token, ...variables } = environmentOf(job, runnerHost);
    const env = { ...variables, MUSTER_HANDOFF: job.files.submission };
    const request = {
      id: processId(job.run.id),
      argv: [SHELL_WITH_PIPEFAIL, "-c", `exec 2>&1; set -eo pipefail\n${command}`],
      most: MOST_CHARACTERS,
      cwd: job.workspace,
      env,
      input: [],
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
        [end.stdout + end.stderr, failure && end.refusal, end.code === BROKEN_PIPE && READ_ALL]
          .filter(Boolean)
          .join("\n"),
      ).trim(),
    };
  };
}
