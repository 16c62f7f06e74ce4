import { z } from "zod";
import { badInput, type Fault, MOST_FAULTS, type Path } from "../../board/refusal";
import { closest, list, shorten } from "../../board/words";

interface Checked<Value> {
  /** All that could be understood, so that its meaning can be checked too. Absent if a required part is missing. */
  value: Value | undefined;
  faults: Fault[];
}

/** Keys are the same whatever their case, and with or without dashes and underscores. */
export function spelling(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

const NAME_KEYS = new Set(
  (
    "key after name title goal board dir phase profile prompt run command acp check setup base model description " +
    "constraints default items args queue namespace copy protect holdout"
  ).split(" "),
);

/** Under such a key, 1.10 and 007 are names, and must not become 1.1 and 7. */
export function holdsName(key: string): boolean {
  return NAME_KEYS.has(spelling(key));
}

/** Checks input against a schema, and finds all its faults in one go. */
export function check<Schema extends z.ZodType>(schema: Schema, input: unknown): Checked<z.output<Schema>> {
  const asWritten = parseAsWritten(schema, input);
  if (asWritten?.success) return { value: asWritten.data, faults: [] };

  const sieve = new Sieve();
  const kept = sieve.sift(schema, input, []);
  if (sieve.isFull()) return { value: undefined, faults: sieve.faults };
  const sifted = schema.safeParse(kept);
  for (const { path, message, code } of sifted.error?.issues ?? []) {
    const place = path.map((step) => (typeof step === "number" ? step : String(step)));
    const opening = code === "too_small" || code === "custom" ? subject(place) : `${subject(place)} is missing. It`;
    if (!sieve.hasFaultAt(place)) sieve.report(place, `${opening} ${requirement(message)}.`);
  }
  return { value: sifted.data, faults: sieve.faults };
}

/** Gives the value, or refuses the input with all of its faults. */
export function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { value, faults } = check(schema, input);
  if (!value || faults.length > 0) throw badInput(faults);
  return value;
}

/** Gives nothing if the faults are too many to gather. */
export function parseAsWritten<Schema extends z.ZodType>(schema: Schema, input: unknown) {
  try {
    return schema.safeParse(input);
  } catch (error) {
    // Zod passes its issues as arguments, and a hundred thousand of them overflow the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Walks a value beside its schema, keeping what fits and reporting what does not. */
class Sieve {
  readonly faults: Fault[] = [];

  sift(schema: z.core.$ZodType, value: unknown, path: Path): unknown {
    if (this.isFull()) return undefined;
    const bare = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
    if (bare instanceof z.ZodObject) return this.siftObject(bare.shape, value, path);
    // If a setting may be a flag or a mapping, the faults of a mapping are reported key by key.
    const mapping =
      bare instanceof z.ZodUnion && isMapping(value) && bare.options.find((each) => each instanceof z.ZodObject);
    if (mapping) return this.sift(mapping, value, path);
    if (bare instanceof z.ZodRecord && isMapping(value)) {
      const entries = Object.entries(value).map(([key, item]) => [
        key,
        this.sift(bare.valueType, item ?? {}, [...path, key]),
      ]);
      return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
    }
    if (bare instanceof z.ZodArray && Array.isArray(value)) {
      return value.map((item, index) => this.sift(bare.element, item, [...path, index]));
    }
    const issue = z.safeParse(bare, value).error?.issues[0];
    if (!issue) return value;
    this.report(
      path,
      `${subject(path)} ${requirement(issue.message)}${insteadOf(value, path)}.${quotesFor(issue.message, value)}`,
    );
    return undefined;
  }

  report(path: Path, message: string): void {
    this.faults.push({ path, message });
  }

  /** It has found more faults than would be shown. */
  isFull(): boolean {
    return this.faults.length > MOST_FAULTS;
  }

  hasFaultAt(path: Path): boolean {
    return this.faults.some((fault) => fault.path.every((step, index) => step === path[index]));
  }

  private siftObject(shape: z.core.$ZodShape, value: unknown, path: Path): Record<string, unknown> {
    const kept: Record<string, unknown> = {};
    if (!isMapping(value)) {
      this.report(path, `${subject(path)} must be ${A_MAPPING}${insteadOf(value, path)}.`);
      return kept;
    }
    for (const [written, item] of Object.entries(value)) {
      if (this.isFull()) break;
      const key = this.recognise(written, Object.keys(shape), path);
      const field = key && shape[key];
      if (!field || item === null || item === undefined) continue;
      if (key in kept) this.report([...path, written], `"${key}" is set twice. Remove one of the two.`);
      else kept[key] = this.sift(field, item, [...path, written]);
    }
    return kept;
  }

  /** A misspelt key is reported and then read as meant, so that it causes no further faults. */
  private recognise(written: string, known: string[], path: Path): string | undefined {
    const key = known.find((candidate) => spelling(candidate) === spelling(written));
    if (key) return key;
    // Editors use `$schema`, and `x-` keys are the customary place for YAML anchors.
    if (path.length === 0 && (written === "$schema" || written.startsWith("x-"))) return undefined;

    const here = [...path, written];
    const guess = SYNONYMS.get(spelling(written))?.find((word) => known.includes(word)) ?? closest(written, known);
    const choices = known.length > 0 ? `The keys here are ${list(known, 30)}.` : "Remove it.";
    this.report(here, `Unknown key "${shorten(written, 80)}". ${guess ? `Did you mean "${guess}"?` : choices}`);
    return guess;
  }
}

export const A_MAPPING = 'a set of "key: value" lines';

/** Other tools' words for Muster's keys. */
const SYNONYMS = new Map([
  ["dependson", ["after"]],
  ["dependencies", ["after"]],
  ["needs", ["need", "after"]],
  ["command", ["run"]],
  ["run", ["command"]],
  ["tasks", ["cards"]],
  ["agent", ["profile"]],
  ["description", ["prompt", "goal"]],
  ["id", ["key"]],
  ["name", ["title"]],
  ["title", ["name"]],
  ["retries", ["attempts"]],
  ["baseurl", ["url"]],
]);

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function subject(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return "It";
  return typeof last === "number" ? `Item ${last + 1} of "${path.at(-2)}"` : `"${last}"`;
}

/** The fields of lib/board have their own error messages. Anything else has zod's. */
function requirement(message: string): string {
  if (message.startsWith("must")) return message;
  const expected = /expected (\w+)/.exec(message)?.[1];
  return expected === "record" ? 'must be a set of "name: value" lines' : `must be a valid ${expected ?? "value"}`;
}

/** Someone who pastes a key where its variable's name belongs, or misplaces a webhook's address, must not find it in a log. */
function insteadOf(value: unknown, path: Path): string {
  const maybeSecret = /env$/i.test(String(path.at(-1))) || (typeof value === "string" && /^https?:/i.test(value));
  return maybeSecret ? "" : `, not ${describe(value)}`;
}

/** `run: [ -f x ]` and `prompt: {name}` are sound YAML, and are not text. */
function quotesFor(requirement: string, value: unknown): string {
  const isCollection = typeof value === "object" && value !== null;
  return isCollection && /^must be (one line of )?text/.test(requirement)
    ? ' If it begins with "[" or "{", or has ": " in it, put quotes around it.'
    : "";
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return "nothing";
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "this list";
  return typeof value === "object" ? "a set of keys" : shorten(JSON.stringify(value), 60);
}
