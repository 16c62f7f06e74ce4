import type { Fault } from "../../board/refusal";
import { HIDDEN, type Settings } from "../../contract/setup";

/** They go to a provider as they are, and may hold anything. */
const OPAQUE = "params";
const ADDRESSES = ["url", "proxy"];
const KEY_VARIABLES = ["keyEnv", "secretEnv", "env"];
const VARIABLES = [...KEY_VARIABLES, "urlEnv"];

export function withoutSecrets(settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, hide(key, value)]));
}

/** Neither the mark for a secret nor a secret in the place of its name may reach the file. */
export function* checkForSecrets(settings: Settings): Generator<Fault> {
  for (const [key, value] of Object.entries(settings)) {
    if (KEY_VARIABLES.includes(key) && [value].flat().some(looksLikeKey)) {
      const example = key === "secretEnv" ? "WEBHOOK_SECRET" : "OPENAI_API_KEY";
      const fix = `Give the name of the environment variable that holds it, such as ${example}.`;
      yield { path: [key], message: `"${key}" looks like a key itself, which Muster never stores. ${fix}` };
    } else if (JSON.stringify(value)?.includes(HIDDEN)) {
      yield { path: [key], message: `Part of "${key}" is hidden as ${HIDDEN}. Type all of it, or leave it as it was.` };
    }
  }
}

/** A failed request may quote its whole address, and a missing variable may be a key that was pasted for its name. */
export function withoutQuotedSecrets(text: string): string {
  return text
    .replace(/https?:\/\/\S+/g, hideInAddress)
    .replace(/(?<=needs the variable )\w+|^\w+(?= is not set)/, (name) => (looksLikeKey(name) ? HIDDEN : name));
}

function hide(key: string, value: unknown): unknown {
  if (key === OPAQUE) return HIDDEN;
  if (Array.isArray(value)) return value.map((item) => hide(key, item));
  if (typeof value === "object" && value !== null) return withoutSecrets({ ...value });
  if (typeof value !== "string") return value;
  // An address for SSH has a user's name in it, which is no secret.
  if (key === "gitRemote") return /^https?:/i.test(value) ? hideInAddress(value) : value;
  if (ADDRESSES.includes(key)) return hideInAddress(value);
  return VARIABLES.includes(key) && (looksLikeKey(value) || /\W/.test(value)) ? HIDDEN : value;
}

function hideInAddress(address: string): string {
  return address.replace(/^(\w+:\/\/)?.*@/s, `$1${HIDDEN}@`).replace(/\?.*/s, `?${HIDDEN}`);
}

/** Some providers' keys are valid names of variables. */
function looksLikeKey(value: unknown): boolean {
  return typeof value === "string" && value.length >= 24 && /[a-z]/.test(value) && /\d/.test(value);
}
