import type { Job } from "../runner";

/** What a program needs in order to behave as it does in the user's shell. None of it is a secret. */
const ORDINARY = /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TMP|TEMP|XDG_\w+_(HOME|DIRS?))$/;

export function environmentOf(
  { run, briefing, files, api }: Job,
  inherited: NodeJS.ProcessEnv,
): Record<string, string> {
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries(inherited)) {
    if (value !== undefined && (ORDINARY.test(name) || run.profile.env.includes(name))) env[name] = value;
  }
  return {
    ...env,
    MUSTER_CARD: briefing.card.key,
    MUSTER_ATTEMPT: String(run.attempt),
    MUSTER_BRIEFING: files.briefing,
    MUSTER_HANDOFF: files.handoff,
    MUSTER_URL: api.url,
    MUSTER_TOKEN: api.token,
  };
}
