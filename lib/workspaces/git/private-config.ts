import type { Git } from "./git";
import { authorOf, withoutPassword } from "./remote";

/** These describe the user's own checkout, or would have git run files of this one. */
const NOT_INHERITED =
  /^(core\.(repositoryformatversion|bare|worktree|hookspath|fsmonitor|sparsecheckout)|extensions\.|include|branch\.|lfs\.storage)/;
const MAY_HOLD_SECRETS = /^(credential|http|url|sendemail)\.|token|password/;

/** Nobody is there to unlock a key, and packing would only copy what is borrowed. */
const OWN = {
  "commit.gpgSign": "false",
  "tag.gpgSign": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "core.fsmonitor": "false",
};

const READ_MS = 20_000;

export type Setting = [key: string, value: string];

/** The settings of a private repository: the user's for that project, with the identity that they commit under there. */
export async function settingsFor(
  repository: Git,
  objectFormat: string,
  { isConfined }: { isConfined: boolean },
): Promise<Setting[]> {
  const users = parse(await repository.list(["config", "--local", "--includes", "--list", "-z"]))
    .filter(([key]) => !NOT_INHERITED.test(key) && !(isConfined && MAY_HOLD_SECRETS.test(key)))
    .map(([key, value]): Setting => [key, isConfined ? withoutPassword(value) : value]);
  const { GIT_AUTHOR_NAME: name = "", GIT_AUTHOR_EMAIL: email = "" } = await authorOf(repository);
  const format = { "core.repositoryformatversion": "1", "extensions.objectformat": objectFormat };
  return [...Object.entries(format), ...users, ...Object.entries({ "user.name": name, "user.email": email, ...OWN })];
}

/** The submodules that a setup has registered. Any other setting of its making could be a command. */
export async function submoduleSettingsIn(file: string, repository: Git): Promise<Setting[]> {
  const ask = ["config", "--file", file, "-z", "--get-regexp", "^submodule\\..*\\.(url|active)$"];
  return parse((await repository.ask(ask, { no: 1 }))?.split("\0").filter(Boolean) ?? []);
}

/** Those in this file alone, without what it includes. */
export async function settingsIn(file: string, git: Git): Promise<Setting[]> {
  return parse(await git.list(["config", "--file", file, "--no-includes", "--list", "-z"], { timeout: READ_MS }));
}

/** In the format of git-config(1). */
export function configText(settings: Setting[]): string {
  const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const lines = settings.map(([key, value]) => {
    const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/.exec(key) ?? [];
    return `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`;
  });
  return lines.join("");
}

/** A key that stands alone means true. */
function parse(entries: string[]): Setting[] {
  return entries.map((entry) => {
    const [, key = "", value = "true"] = /^([^\n]*)(?:\n(.*))?$/s.exec(entry) ?? [];
    return [key, value];
  });
}
