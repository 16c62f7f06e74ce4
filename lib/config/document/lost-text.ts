import { isPair, isScalar, isSeq, type Scalar } from "yaml";
import { spelling } from "./check";

export const PROSE_KEYS = new Set(["title", "name", "goal", "prompt", "description", "constraints", "items"]);
export const COMMAND_KEYS = new Set(["run", "command", "check", "setup"]);

const STANDARD_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|binary|timestamp|merge)$/;

const CUT = 'YAML drops all from " #" on. Put quotes around the value, or begin a comment with "# ".';
const CUT_IN_QUOTES = 'YAML drops all from " #" on, even between a command\'s own quotes. Put quotes around the value.';

/** Says so if YAML reads a value, without complaint, as less than was written. `path` holds the nodes above it. */
export function lossIn(scalar: Scalar, path: readonly unknown[], text: string): string | undefined {
  // `run: ! grep TODO` would lose its "!", and with it the point of the command.
  if (scalar.tag && !STANDARD_TAG.test(scalar.tag))
    return 'YAML drops a "!" at the start of a value. Put quotes around the value.';
  const parent = path.at(-1);
  if (scalar.type !== "PLAIN" || (isPair(parent) && parent.key === scalar)) return undefined;
  const [key = "", section] = keysAbove(path);
  const isCommand = COMMAND_KEYS.has(key) || section === "checks";
  const isWords = isCommand || PROSE_KEYS.has(key);
  const [start = 0, end = 0] = scalar.range ?? [];

  if (isWords && scalar.anchor && !/^[\p{L}\p{N}_][\p{L}\p{N}_./-]*$/u.test(scalar.anchor)) {
    return 'YAML drops a first word that begins with "&". Put quotes around the value.';
  }
  if (key === "dir" && scalar.source === "~") {
    return 'YAML reads a bare ~ as nothing. For the home directory, write "~" with its quotes.';
  }
  if (isSeq(parent) && /\n +- /.test(text.slice(start, end))) {
    return 'YAML joins the "-" below to this item. Line the items up, or put quotes around this one.';
  }
  const cut = /([ \t]*)(#+)(.?)/y;
  cut.lastIndex = end;
  const [, gap = "", hashes, next = ""] = cut.exec(text) ?? [];
  if (!hashes)
    return isWords && goesOnWithHash(text, end) ? CUT.replace('" #" on', 'a "#" that begins a line') : undefined;
  const source = scalar.source ?? "";
  if (isCommand && /["']/.test(source.replace(/\\.|"(?:[^"\\]|\\.)*"|'[^']*'/g, ""))) return CUT_IN_QUOTES;
  // A heading of Markdown, where a prompt should be.
  if (isWords && source === "" && hashes.length > 1) return CUT;
  if (next.trim() === "") return undefined;
  if (PROSE_KEYS.has(key)) return CUT;
  if (typeof scalar.value !== "string") return isCommand && source === "" ? CUT : undefined;
  // A comment is often set apart by more spaces, or follows a single name or a closing quote. "#12" is never one.
  const isSetApart = gap.length > 1 || /["']$/.test(source) || (!isCommand && !source.includes(" "));
  return isSetApart && !/\d/.test(next) ? undefined : CUT;
}

/** The nearest two, from the nearest outwards. */
function keysAbove(path: readonly unknown[]): string[] {
  const keys: string[] = [];
  for (let level = path.length - 1; level >= 0 && keys.length < 2; level--) {
    const node = path[level];
    if (isPair(node) && isScalar(node.key)) keys.push(spelling(String(node.key)));
  }
  return keys;
}

/** A sentence that was wrapped just before "#42". */
function goesOnWithHash(text: string, end: number): boolean {
  const wrapped = /[ \t]*\r?\n +#\d/y;
  wrapped.lastIndex = end;
  return wrapped.test(text);
}
