import type { Config } from "../board/config";
import { proxyOf } from "../config/proxy";
import type { Home } from "../system/home";
import type { Processes } from "../system/processes/processes";
import { networkVariables } from "./network-variables";
import type { Assignment } from "./runner";

/** What a runner needs of the machine that it runs on. */
export interface RunnerHost {
  processes: Processes;
  home: Home;
  /** The server's own, secrets and all. */
  env: NodeJS.ProcessEnv;
  config(): Config;
  /** On a queue's machine, where the board is. */
  api?: { url: string };
}

/** What a program needs in order to behave as it does in the user's shell. None of it is a secret. */
const ORDINARY = /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TMP|TEMP|XDG_\w+_(HOME|DIRS?))$/;

/** The ordinary variables, and those that are asked for by name. */
export function selectVariables(env: NodeJS.ProcessEnv, names: string[]): Record<string, string> {
  const entries = Object.entries(env).filter(([name]) => ORDINARY.test(name) || names.includes(name));
  return Object.fromEntries(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}

/** The environment of every process that does a card's work. */
export function environmentOf(job: Assignment, host: RunnerHost): Record<string, string> {
  const { run, briefing, files, api } = job;
  const selected = selectVariables(host.env, run.profile.env);
  return Object.assign(selected, networkOf(job, host), briefing.variables, job.identity, {
    MUSTER_CARD: briefing.card.key,
    MUSTER_ATTEMPT: String(run.attempt),
    ...(briefing.interrupted && { MUSTER_INTERRUPTED: briefing.interrupted.files }),
    MUSTER_BRIEFING: files.briefing,
    MUSTER_URL: api.url,
    MUSTER_TOKEN: api.token,
  });
}

export function networkOf({ run, api }: Assignment, { env, config }: RunnerHost): Record<string, string> {
  return networkVariables(env, proxyOf(run.profile, config()), api.url);
}
