import { resolve } from "node:path";
import { cardKeys } from "../../board/card-keys";
import { refuseInput } from "../../board/refusal";
import { expandTilde } from "../../system/files";

/** Their values are structures. All others are sent as text, which the server reads as it does in a plan. */
const STRUCTURED = ["cardChecks", ...cardKeys.flatMap(([key, { json }]): string[] => (json ? [key] : []))];

export function readSettings(written: string[]): Record<string, unknown> {
  const values = new Map<string, unknown[]>();
  for (const setting of written) {
    const [, key, text] = /^(\w+)=(.*)$/s.exec(setting) ?? [];
    if (key === undefined || text === undefined) {
      refuseInput(`"${setting}" is not a setting. Write KEY=VALUE, and quote a value that has spaces.`);
    }
    values.set(key, [...(values.get(key) ?? []), readValue(key, text)]);
  }
  return Object.fromEntries([...values].map(([key, all]) => [key, all.length > 1 ? all : all[0]]));
}

function readValue(key: string, text: string): unknown {
  if (key === "dir") return resolve(expandTilde(text));
  // As `muster add --best-of` takes it.
  if (key === "bestOf" && !text.startsWith("[")) return text.includes(",") ? text.split(",") : text;
  return STRUCTURED.includes(key) ? readJson(key, text) : text;
}

function readJson(key: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    refuseInput(`The value of "${key}" must be JSON, as in budget='{"usd": 5}'.`);
  }
}
