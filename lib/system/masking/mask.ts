import { SIZES } from "../../board/limits";
import { type Fingerprint, startsOf } from "./fingerprints";
import { spellingsOf } from "./spellings";

export const MASKED = "[secret]";

const TOKEN = /mst_[\w-]{43}/g;
const TOKEN_LENGTH = 47;
const START_OF_TOKEN = /m(s(t(_[\w-]{0,42})?)?)?$/;
/** Deeper data is refused wherever it is sent, and would exhaust the stack here. */
const DEEPEST = SIZES.jsonDepth + 10;

type Span = [start: number, end: number];

/** Masks a text that comes in pieces. It holds back only an ending that may be the start of a secret. */
export interface MaskStream {
  push(piece: string): string;
  /** Gives what it held back. It can then be used for another text. */
  end(): string;
}

/** Replaces these secrets, and any Muster token, with `[secret]`. For another machine's secrets it has only fingerprints. */
export class Mask {
  private readonly spellings: string[];
  private readonly longest: number;

  constructor(
    readonly secrets: string[] = [],
    readonly fingerprints: Fingerprint[] = [],
  ) {
    this.spellings = [...new Set(secrets.flatMap(spellingsOf))];
    this.longest = [...this.spellings, ...fingerprints].reduce(
      (most, { length }) => Math.max(most, length),
      TOKEN_LENGTH,
    );
  }

  finds(text: string): boolean {
    return this.spansIn(text).length > 0;
  }

  text(text: string): string {
    return cover(text, this.spansIn(text));
  }

  bytes(bytes: Buffer): Buffer {
    return Buffer.from(this.text(bytes.toString("latin1")), "latin1");
  }

  /** Masks JSON data without breaking it. A number that is a secret becomes text. */
  data(value: unknown, depth = 0): unknown {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number") return this.secrets.includes(String(value)) ? MASKED : value;
    if (typeof value !== "object" || value === null || depth > DEEPEST) return value;
    if (Array.isArray(value)) return value.map((item) => this.data(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.data(item, depth + 1)]));
  }

  stream(): MaskStream {
    let held = "";
    return {
      push: (piece) => {
        const text = held + piece;
        const spans = this.spansIn(text);
        let cut = this.undecidedFrom(text);
        const [start, end] = spans.find(([from, to]) => from < cut && cut < to) ?? [cut, cut];
        // Secrets that overlap each other could go on for ever.
        cut = text.length - start > 2 * this.longest ? end : start;
        held = text.slice(cut);
        return cover(
          text.slice(0, cut),
          spans.filter(([from]) => from < cut),
        );
      },
      end: () => {
        const rest = held && this.text(held);
        held = "";
        return rest;
      },
    };
  }

  /** In order, with those that overlap joined. */
  private spansIn(text: string): Span[] {
    const found = [...text.matchAll(TOKEN)].map(({ index }): Span => [index, index + TOKEN_LENGTH]);
    for (const spelling of this.spellings) {
      for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + spelling.length))
        found.push([at, at + spelling.length]);
    }
    for (const print of this.fingerprints) for (const at of startsOf(print, text)) found.push([at, at + print.length]);
    const spans: Span[] = [];
    for (const span of found.sort(([a], [b]) => a - b)) {
      const last = spans.at(-1);
      if (last && span[0] < last[1]) last[1] = Math.max(last[1], span[1]);
      else spans.push(span);
    }
    return spans;
  }

  /** Finds where the text's ending begins, if more text could turn that ending into a secret. */
  private undecidedFrom(text: string): number {
    const tail = text.slice(-this.longest);
    let first = START_OF_TOKEN.exec(tail)?.index ?? tail.length;
    // A fingerprint does not tell how its secret starts, so any last word might.
    if (this.fingerprints.length > 0) first = Math.min(first, tail.search(/(?<!\S)\S*$/));
    for (const spelling of this.spellings) {
      const next = (from: number) => tail.indexOf(spelling.charAt(0), from);
      for (let at = next(tail.length - spelling.length + 1); at >= 0 && at < first; at = next(at + 1))
        if (spelling.startsWith(tail.slice(at))) first = at;
    }
    return text.length - tail.length + first;
  }
}

function cover(text: string, spans: Span[]): string {
  let [covered, from] = ["", 0];
  for (const [start, end] of spans) {
    covered += text.slice(from, start) + MASKED;
    from = end;
  }
  return covered + text.slice(from);
}
