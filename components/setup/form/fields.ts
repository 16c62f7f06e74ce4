import type { Settings } from "@/lib/contract/setup";

/** One key of the config, as a control. A dot in `key` leads one level down. */
export interface FieldSpec {
  key: string;
  label: string;
  /** A list has commas between its items, and `ticks` is a list that is chosen from `options`. */
  type?: "number" | "prose" | "code" | "list" | "lines" | "ticks" | "flag";
  /** Each value with its label. */
  options?: Record<string, string>;
  hint?: string;
  placeholder?: string;
  required?: boolean;
  wide?: boolean;
}

/** What each control holds. */
export type Texts = Record<string, string>;

/** An empty control inherits, so an empty list needs a word. */
const NONE = "none";

export function textsOf(fields: FieldSpec[], settings: Settings): Texts {
  return Object.fromEntries(fields.map((field) => [field.key, toText(field, valueAt(settings, field.key))]));
}

/** Only what was changed is sent, so that the rest stays as it is written, hidden parts and all. */
export function changesIn(fields: FieldSpec[], texts: Texts, settings: Settings): Settings {
  const before = textsOf(fields, settings);
  const changes: Settings = {};
  for (const field of fields.filter(({ key }) => (texts[key] ?? "") !== before[key])) {
    const [key = "", inner] = field.key.split(".");
    const value = toValue(field, texts[field.key] ?? "");
    changes[key] = inner ? withKey(key in changes ? changes[key] : settings[key], inner, value) : value;
  }
  return changes;
}

export function itemsIn(text: string, separator = ","): string[] {
  return text.trim() === NONE ? [] : text.split(separator).flatMap((item) => item.trim() || []);
}

export function listText(items: unknown[]): string {
  return items.join(", ") || NONE;
}

function valueAt(settings: Settings, path: string): unknown {
  const [key = "", inner] = path.split(".");
  return inner ? asSettings(settings[key])[inner] : settings[key];
}

function toText({ type }: FieldSpec, value: unknown): string {
  if (Array.isArray(value)) return type === "lines" ? value.join("\n") : listText(value);
  return String(value ?? "");
}

function toValue({ type }: FieldSpec, written: string): unknown {
  const text = written.trim();
  if (text === "") return null;
  if (type === "list" || type === "ticks") return itemsIn(text);
  if (type === "lines") return itemsIn(text, "\n");
  if (type === "flag") return text === "true";
  // What is no number is sent as it is, for the server to accept as a time or to refuse in its own words.
  return type === "number" && Number.isFinite(Number(text)) ? Number(text) : text;
}

function withKey(settings: unknown, key: string, value: unknown): Settings | null {
  const entries = Object.entries({ ...asSettings(settings), [key]: value }).filter(([, each]) => each !== null);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

export function asSettings(value: unknown): Settings {
  return typeof value === "object" ? { ...value } : {};
}
