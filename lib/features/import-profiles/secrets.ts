import { isWebAddress } from "../../board/config";
import type { Entry } from "./entry";

const HIDDEN = "•••";
const SECRET_WORD = "(?:key|token|secret|password|passwd|auth|authorization|credentials?)";

/** Patterns that are keys wherever they appear, even in a prompt. */
const KEYS = [
  /\b(?:sk-|xai-|gsk_|hf_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|nvapi-|AIza|AKIA)(?=[\w-]{0,200}\d)[\w-]{12,}/g,
  /(?<=:\/\/)[^\s/@:]{0,200}:[^\s/]{1,200}(?=@)/g,
  new RegExp(`(?<=(?:${SECRET_WORD}["']?[=:] ?["']?|Bearer ))(?=[\\w.+/-]{0,200}\\d)[\\w.+/-]{16,}`, "gi"),
];

/** Patterns that are likely to be keys in a command, where a false alarm only costs a line to copy by hand. */
const IN_COMMANDS = [
  new RegExp(
    `(?:(?:^|\\s)--?[\\w-]{0,40}${SECRET_WORD}[= ]|${SECRET_WORD}["']?[=:] ?|Bearer |Basic )["']?(?!Bearer )[^\\s$"'-]`,
    "i",
  ),
  /(?:^|\s)(?:-u|--user) ?["']?[^\s:$]{1,200}:[^\s$]/,
  /:\/\/[^\s/$]{1,200}@/,
];

export function withoutKeys(text: string): string {
  return KEYS.reduce((rest, pattern) => rest.replace(pattern, HIDDEN), text);
}

export function commandHoldsKey(command: string): boolean {
  return withoutKeys(command) !== command || IN_COMMANDS.some((pattern) => pattern.test(command)) || isRandom(command);
}

/** The variable that `${NAME}` or `$NAME` stands for. A default value may be a key, and is dropped. */
export function variableIn(value: string | undefined): string | undefined {
  const [, braced, bare] = /^(?:\$\{(?:env:)?(\w+)(?::-.*)?\}|\$([A-Z_][A-Z\d_]*))$/.exec(value ?? "") ?? [];
  return asVariable(braced ?? bare);
}

/** Returns nothing if the name looks like a key that was pasted in place of its variable's name. */
export function asVariable(name: string | undefined): string | undefined {
  return name && /^[A-Za-z_]\w*$/.test(name) && withoutKeys(name) === name && !isRandom(name) ? name : undefined;
}

export function variableFor(name: string): string {
  return `${name
    .toUpperCase()
    .replace(/\W+/g, "_")
    .replace(/^(?=\d)/, "_")}_API_KEY`;
}

/** The address without its password and its query, either of which may be a key. */
export function addressIn(entry: Entry, key: string): { url: string; stripped: boolean } | undefined {
  const written = entry.text(key);
  if (written === undefined) return undefined;
  if (!isWebAddress(written) || written.includes("${")) {
    return entry.note(key, "Left out: it must be a plain address that starts with http:// or https://.");
  }
  const { origin, pathname, username, password, search, hash } = new URL(written);
  if (commandHoldsKey(pathname) || `${pathname}${search}${hash}`.match(/^[^?]*@|#.*@/)) {
    return entry.note(key, "Left out, because its path seems to hold a key. Add it to the config yourself.");
  }
  const stripped = Boolean(username || password || search);
  if (stripped) entry.note(key, "Its user name, password and query were not copied, since they may hold a key.");
  return { url: origin + pathname.replace(/^\/$/, ""), stripped };
}

/** A long run of letters and digits, or a UUID. */
function isRandom(text: string): boolean {
  const runs = text.match(/[A-Za-z\d]{20,}/g) ?? [];
  return runs.some((run) => /\d/.test(run)) || /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(text);
}
