import { type Config, configSchema } from "../../board/config";
import { type ProjectSettings, projectSchema } from "../../board/project";
import type { Fault } from "../../board/refusal";
import { checkConfig } from "../check-config";
import { isMapping, spelling } from "../document/check";
import { configWith } from "./merge";

const HOME_ONLY = Object.keys(configSchema.shape)
  .filter((key) => !(key in projectSchema.shape))
  .map(spelling);
const ELSEWHERE = "Move it to config.yaml in Muster's home.";

/** Without this, these keys would be reported as typos. */
export function homeOnlyKeys(written: unknown): Fault[] {
  const keys = Object.keys(isMapping(written) ? written : {}).filter((key) => HOME_ONLY.includes(spelling(key)));
  return keys.map((key) => ({ path: [key], message: `A repository may not set "${key}". ${ELSEWHERE}` }));
}

export function withoutHomeOnlyKeys(written: unknown): unknown {
  if (!isMapping(written)) return written;
  return Object.fromEntries(Object.entries(written).filter(([key]) => !HOME_ONLY.includes(spelling(key))));
}

/** Checks that the project's profiles fit the home's config. Any fault is theirs, since the config has been checked alone. */
export function* checkProject(settings: ProjectSettings, config: Config): Generator<Fault> {
  for (const [name, { workers, proxy }] of Object.entries(settings.profiles ?? {})) {
    const fault = (key: string, cause: string) => ({
      path: ["profiles", name, key],
      message: `${cause} Remove it, or define the profile "${name}" in config.yaml in Muster's home.`,
    });
    if (workers !== undefined) yield fault("workers", '"workers" is a limit of one machine.');
    const { username, password } = proxy ? new URL(proxy) : { username: "", password: "" };
    if (username || password)
      yield fault("proxy", "A proxy's user name and password must not be kept in a repository.");
  }
  yield* checkConfig(configWith(config, { settings, way: [] }));
}
