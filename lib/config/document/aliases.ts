import type { Alias } from "yaml";
import { inMegabytes, SIZES } from "../../board/limits";
import type { Typo } from "./typos";
import { startOf } from "./walk";

/** Roughly what the punctuation and indentation around a value take. */
const NODE_CHARACTERS = 4;

/**
 * The values that anchors name, as a document is read from its start. The parser's own limit counts aliases and not
 * what they stand for, and it searches the whole document for each of them.
 */
export class Anchors {
  /** The first alias that could not be followed. */
  fault: Typo | undefined;
  /** `size` is what a value would take if it were written out, and is absent until the value is finished. */
  private readonly named = new Map<string, { value: unknown; size: number | undefined }>();
  private total = 0;

  /** Reads a node that is no alias, and remembers its value if it has an anchor. */
  note({ anchor, source }: { anchor?: string; source?: string }, read: () => unknown): unknown {
    const before = this.total;
    this.total += NODE_CHARACTERS + (source?.length ?? 0);
    if (!anchor) return read();
    const entry: { value: unknown; size: number | undefined } = { value: undefined, size: undefined };
    this.named.set(anchor, entry);
    entry.value = read();
    entry.size = this.total - before;
    return entry.value;
  }

  /** Gives a copy, so that a change to one part of a document's value changes no other. */
  follow(alias: Alias): unknown {
    if (this.fault) return null;
    const named = this.named.get(alias.source);
    this.total += named?.size ?? 0;
    const message = objection(alias.source, named, this.total);
    if (!message) return copyOf(named?.value);
    this.fault = { offset: startOf(alias), message };
    return null;
  }

  valueNamed(name: string): unknown {
    return this.named.get(name)?.value;
  }
}

function objection(name: string, named: { size: number | undefined } | undefined, total: number): string | undefined {
  if (!named) return `No anchor &${name} comes before *${name}. If this is text, put quotes around it.`;
  if (named.size === undefined) return `*${name} is inside the value that it names. Remove it.`;
  if (total <= SIZES.yamlCharacters) return undefined;
  return `With its aliases written out, this is over ${inMegabytes(SIZES.yamlCharacters)}. Repeat less, or split it.`;
}

/** Unlike `structuredClone`, it shares the strings. */
function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
