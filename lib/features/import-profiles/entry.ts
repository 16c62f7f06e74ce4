import { flag, wholeNumber } from "../../board/fields";
import { isMapping, spelling } from "../../config/document/check";

export type Tell = (about: string, text: string) => undefined;

/** A set of keys in another tool's file. It remembers which were read, so that the rest can be listed. */
export class Entry {
  private readonly values: Record<string, unknown>;
  private readonly asked = new Set<string>();

  constructor(
    written: unknown,
    readonly place: string,
    private readonly tell: Tell,
  ) {
    this.values = isMapping(written) ? written : {};
    if (!isMapping(written) && !isEmpty(written)) tell(place, "Left out, because it is not a set of keys.");
  }

  /** An empty string is the same as no value. */
  get(key: string): unknown {
    this.asked.add(spelling(key));
    const value = Object.entries(this.values).find(([written]) => spelling(written) === spelling(key))?.[1];
    return value === null || (typeof value === "string" && value.trim() === "") ? undefined : value;
  }

  text(key: string): string | undefined {
    const value = this.get(key);
    if (value === undefined || typeof value !== "object") return value?.toString().trim();
    return this.note(key, "Left out, because it is not text.");
  }

  /** Zero means that there is no limit. */
  limit(key: string): number | undefined {
    const value = this.get(key);
    const { data } = wholeNumber(0).safeParse(value);
    return value === undefined || data !== undefined ? data : this.note(key, "Left out: it must be a whole number.");
  }

  flag(key: string): boolean | undefined {
    const value = this.get(key);
    const { data } = flag.safeParse(value);
    return value === undefined || data !== undefined ? data : this.note(key, "Left out: it must be true or false.");
  }

  /** A list, or one item that stands for a list of one. */
  items(key: string): unknown[] | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : [value].flat();
  }

  /** A list of names, or a text with commas between them. Those within brackets belong to the name. */
  names(key: string): string[] | undefined {
    return this.items(key)
      ?.flatMap((item) => (typeof item === "object" ? [] : (String(item).match(/(?:\([^()]*\)|[^,])+/g) ?? [])))
      .map((name) => name.trim())
      .filter(Boolean);
  }

  child(key: string, written = this.get(key)): Entry {
    return new Entry(written, this.placeOf(key), this.tell);
  }

  /** For a mapping whose keys are names. */
  children(): [string, Entry][] {
    return this.pairs().map(([name, written]) => [name, this.child(name, written)]);
  }

  pairs(): [string, unknown][] {
    return Object.entries(this.values);
  }

  note(key: string, text: string): undefined {
    return this.tell(this.placeOf(key), text);
  }

  listUnread(): void {
    const unread = this.pairs().filter(([key, value]) => !this.asked.has(spelling(key)) && !isEmpty(value));
    const keys = unread.map(([key]) => this.placeOf(key)).join(", ");
    if (keys) this.tell(keys, "Left out, because Muster has no such setting.");
  }

  private placeOf(key: string): string {
    return [this.place, key].filter(Boolean).join(".");
  }
}

function isEmpty(value: unknown): boolean {
  return (
    value === undefined || value === null || value === "" || (typeof value === "object" && !Object.keys(value).length)
  );
}
