import { applyEdits, modify, printParseErrorCode, visit } from "jsonc-parser";
import type { Path } from "../../board/refusal";
import { requireModestJson } from "./bulk";
import { hasAsides, numbersAsNames } from "./json-scan";

/** Text with only these errors is JSON with a typo in it. With any other it may be YAML, where "//" is no comment. */
const TYPOS = ["CommaExpected", "ColonExpected", "CloseBraceExpected", "CloseBracketExpected"];

/** JSON with spaces for its comments and trailing commas, so that lines stay as they are. Other text is left alone. */
export function plainJson(text: string, deepest = Number.POSITIVE_INFINITY): string {
  requireModestJson(text, deepest);
  const plain = withoutAsides(text);
  if (plain !== text) requireModestJson(plain, deepest);
  return plain;
}

function withoutAsides(text: string): string {
  if (!/^\s*[{[/]/.test(text) || !hasAsides(text)) return text;
  const blanks: [number, number][] = [];
  let comma: number | undefined;
  let isJson = true;
  const onValue = () => {
    comma = undefined;
  };
  const onEnd = () => {
    if (comma !== undefined) blanks.push([comma, 1]);
    onValue();
  };
  try {
    visit(
      text,
      {
        onComment: (offset, length) => void blanks.push([offset, length]),
        onSeparator(character, offset) {
          comma = character === "," ? offset : undefined;
        },
        onLiteralValue: onValue,
        onObjectBegin: onValue,
        onArrayBegin: onValue,
        onObjectEnd: onEnd,
        onArrayEnd: onEnd,
        onError(code) {
          isJson &&= TYPOS.includes(printParseErrorCode(code));
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    // Nested deeper than the stack goes, which the YAML parser will report.
    if (error instanceof RangeError) return text;
    throw error;
  }
  if (!isJson) return text;
  let end = 0;
  const parts = blanks
    .sort(([a], [b]) => a - b)
    .map(([offset, length]) => {
      const kept = text.slice(end, offset);
      end = offset + length;
      return kept + text.slice(offset, end).replace(/[^\r\n]/g, " ");
    });
  return parts.join("") + text.slice(end);
}

/** Like `JSON.parse`, except that a number that stands for a name stays as it was written: the key 1.10 is not 1.1. */
export function parseKeepingNames(text: string): unknown {
  const value: unknown = JSON.parse(text);
  let [quoted, end] = ["", 0];
  for (const [start, written] of numbersAsNames(text)) {
    quoted += `${text.slice(end, start)}"${written}"`;
    end = start + written.length;
  }
  return quoted ? JSON.parse(quoted + text.slice(end)) : value;
}

export function parseJson(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** Sets one value, or removes it when that is null, and keeps the comments. */
export function editJson(text: string, path: Path, value: unknown): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, path, value ?? undefined, { formattingOptions }));
}
