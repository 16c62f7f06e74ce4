import type { Config, ProfileConfig } from "../../board/config";
import type { Policy } from "../../board/profile";
import type { Project } from "../../board/project";
import { policyOf } from "../policy";
import { commandFromRoot } from "./from-root";

/** The policy that a swarm of this project would freeze. With no project, it is the config's alone. */
export function policyWith(config: Config, project: Project | undefined): Policy {
  return policyOf(project ? configWith(config, project) : config);
}

/** Adds the project's profiles and named checks, except those whose names the config has taken. */
export function configWith(config: Config, project: Project): Config {
  const { profiles, checks } = project.settings;
  const fromRoot = (command: string) => commandFromRoot(command, project.way);
  const moved = (profile: ProfileConfig): ProfileConfig => ({
    ...profile,
    command: profile.command && fromRoot(profile.command),
    check: profile.check && checkOf(profile.check, config, project),
  });
  return {
    ...config,
    profiles: beneath(config.profiles, profiles, moved),
    checks: beneath(config.checks, checks, fromRoot),
  };
}

/** Converts a check from the project file to the form that a swarm stores. A named check stays a name. */
export function checkOf(check: string, config: Config, { settings, way }: Project): string {
  const isName = [config.checks, settings.checks].some((checks) => Object.hasOwn(checks ?? {}, check));
  return isName ? check : commandFromRoot(check, way);
}

function beneath<Entry>(
  own: Record<string, Entry> = {},
  others: Record<string, Entry> = {},
  adapt: (entry: Entry) => Entry,
): Record<string, Entry> {
  const added = Object.entries(others).filter(([name]) => !Object.hasOwn(own, name));
  return { ...own, ...Object.fromEntries(added.map(([name, entry]) => [name, adapt(entry)])) };
}
