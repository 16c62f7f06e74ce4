import { type Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { inMegabytes, SIZES } from "../../board/limits";
import { isText } from "../../board/not-text";
import { badInput, type Fault, messageOf, type Path, Refusal } from "../../board/refusal";
import { inlineAliases } from "./aliases";
import { requireModestYaml } from "./bulk";
import { holdsName, spelling } from "./check";
import { quoteDecimalCommas } from "./decimal-commas";
import { parseJson, parseKeepingNames, plainJson } from "./json";
import { explainErrors } from "./syntax";
import { findStray, findTypos, type Typo } from "./typos";

/** A YAML or JSON text, read. */
export interface Source {
  value: unknown;
  /** Gives each fault the line that its path leads to, and sorts them by it. */
  locate(faults: Fault[]): Fault[];
}

/** Above this size JSON skips the YAML parser, which is fifty times slower but notices a repeated key. */
const LARGE_JSON = 256 * 1024;

/** Above this size, faults in JSON are named by their path: finding their lines would take many seconds. */
export const HUGE_JSON = 2 * 1024 * 1024;

/** A chat model's answer, pasted whole. */
const FENCED = /^(\s*)```\w*[ \t]*(\r?\n[\s\S]*\n)```\s*$/;

/** Throws a refusal that lists the syntax errors, if there are any. */
export function readSource(written: string, file?: string): Source {
  if (!isText(written)) {
    const advice = "Write it as YAML or JSON, and save it as UTF-8. `muster import` takes a spreadsheet saved as CSV.";
    throw new Refusal("bad_input", `${file ?? "It"} is not text. ${advice}`);
  }
  const text = plainJson(
    written
      .replace(/^\uFEFF/, "")
      .replace(/\r(?!\n)/g, "\n")
      .replace(FENCED, "$1$2"),
  );
  const json = text.length > LARGE_JSON ? parseJson(text, parseKeepingNames) : undefined;
  if (json !== undefined) {
    const locate = (faults: Fault[]) => (text.length > HUGE_JSON ? faults : parseYaml(text).locate(faults));
    return { value: json, locate };
  }

  if (text.length > SIZES.yamlCharacters) {
    const most = inMegabytes(SIZES.yamlCharacters);
    throw new Refusal(
      "too_large",
      `${file ?? "The text"} is over ${most}, and is not JSON. Write it as JSON, or split it.`,
    );
  }

  requireModestYaml(text);
  try {
    return readYaml(quoteDecimalCommas(text), file);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw badInput([{ path: [], message: "It is nested too deeply. Flatten it." }], file);
  }
}

function readYaml(text: string, file: string | undefined): Source {
  const { document, lines, locate } = parseYaml(text);
  const at = (offset: number, message: string) => ({ path: [], line: lines.linePos(offset).line, message });
  const faults = typosIn(document, text, lines).map(({ offset, message }) => at(offset, message));
  // One typo often upsets the parser several times on the same line.
  const distinct = faults.filter((fault, index) => fault.line !== faults[index - 1]?.line);
  if (distinct.length > 0) throw badInput(distinct, file);

  keepNamesAsWritten(document);
  const alias = inlineAliases(document);
  if (alias) throw badInput([at(alias.offset, alias.message)], file);
  try {
    return { value: document.toJS(), locate };
  } catch (error) {
    throw badInput([{ path: [], message: `Its anchors cannot be expanded: ${messageOf(error)}.` }], file);
  }
}

/** Only those of the first kind that it has, since each kind brings on false ones of the next. */
function typosIn(document: Document, text: string, lines: LineCounter): Typo[] {
  const stray = findStray(document, text);
  if (stray) return [stray];
  return document.errors.length > 0 ? explainErrors(document, text, lines) : findTypos(document, text);
}

function parseYaml(text: string) {
  const lines = new LineCounter();
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  const document = parseDocument(text, { lineCounter: lines, ...options });
  const locate = (faults: Fault[]) =>
    faults
      .map((fault) => ({ ...fault, line: lines.linePos(offsetOf(document, fault.path)).line }))
      .sort((a, b) => a.line - b.line);
  return { document, lines, locate };
}

/** Follows the path as far as it goes. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const child = childOf(node, step);
    const start = isPair(child) ? child.key : child;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = isPair(child) ? child.value : child;
  }
  return offset;
}

function childOf(node: unknown, step: Path[number]): unknown {
  if (isSeq(node)) return node.items[Number(step)];
  if (!isMap(node)) return undefined;
  const pairs = node.items.filter((pair) => isScalar(pair.key));
  const exact = pairs.find((pair) => String(pair.key) === step);
  return exact ?? pairs.find((pair) => spelling(String(pair.key)) === spelling(String(step)));
}

function keepNamesAsWritten(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && typeof key.value === "number") key.value = key.source;
      if (!isScalar(key) || !holdsName(String(key))) return;
      for (const item of isSeq(value) ? value.items : [value]) {
        if (isScalar(item) && item.value !== null && item.source) item.value = item.source;
      }
    },
  });
}
