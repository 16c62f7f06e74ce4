import type { Config, ProfileConfig } from "../../board/config";
import { refuse } from "../../board/refusal";
import { list } from "../../board/words";

export function requireUnusedEndpoint(name: string, config: Config): void {
  const isOnIt = (model: unknown) => typeof model === "string" && model.startsWith(`${name}/`);
  const users = usersIn(config, ({ model, fallback }) => [model, fallback].flat().some(isOnIt));
  if (users) refuse(`The endpoint "${name}" is used by ${users}. Choose other models there first.`);
}

export function requireUnusedProfile(name: string, config: Config): void {
  const { [name]: _itself, ...profiles } = config.profiles ?? {};
  const users = usersIn({ ...config, profiles }, ({ delegates = [] }) => delegates.includes(name));
  if (users) refuse(`The profile "${name}" is a delegate of ${users}. Take it off that list first.`);
}

function usersIn({ profiles = {}, defaults = {}, delegation = {} }: Config, uses: (written: ProfileConfig) => boolean) {
  const users: [string, ProfileConfig][] = [
    ...Object.entries(profiles).map(([name, written]): [string, ProfileConfig] => [`the profile "${name}"`, written]),
    ["the config's defaults", defaults],
    ["the settings for delegation", delegation],
  ];
  return list(users.flatMap(([words, written]) => (uses(written) ? words : [])));
}
