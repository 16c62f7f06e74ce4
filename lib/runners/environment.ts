import type { Config } from "../board/config";
import { proxyOf } from "../config/proxy";
import type { Home } from "../system/home";
import type { Processes } from "../system/processes/processes";
import type { Assignment } from "./runner";

/** What a runner needs of the machine that it runs on. */
export interface Machine {
  processes: Processes;
  home: Home;
  /** The server's own, secrets and all. */
  env: NodeJS.ProcessEnv;
  config(): Config;
}

/** What a program needs in order to behave as it does in the user's shell. None of it is a secret. */
const ORDINARY = /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TMP|TEMP|XDG_\w+_(HOME|DIRS?))$/;

/** The ordinary variables, and those that are asked for by name. */
export function selectVariables(env: NodeJS.ProcessEnv, names: string[]): Record<string, string> {
  const entries = Object.entries(env).filter(([name]) => ORDINARY.test(name) || names.includes(name));
  return Object.fromEntries(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}

/** The environment of every process that does a card's work. */
export function environmentOf(job: Assignment, machine: Machine): Record<string, string> {
  const { run, briefing, files, api } = job;
  return {
    ...selectVariables(machine.env, run.profile.env),
    ...proxyVariables(job, machine),
    ...briefing.variables,
    ...job.identity,
    MUSTER_CARD: briefing.card.key,
    MUSTER_ATTEMPT: String(run.attempt),
    MUSTER_BRIEFING: files.briefing,
    MUSTER_URL: api.url,
    MUSTER_TOKEN: api.token,
  };
}

/** Programs differ in which case they read. Muster's own address is exempt, or its token would go to the proxy. */
export function proxyVariables({ run, api }: Assignment, { config }: Machine): Record<string, string> {
  const proxy = proxyOf(run.profile, config());
  if (!proxy) return {};
  const variables = Object.entries({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: new URL(api.url).hostname });
  return Object.fromEntries(
    variables.flatMap(([name, value]) => [
      [name, value],
      [name.toLowerCase(), value],
    ]),
  );
}
