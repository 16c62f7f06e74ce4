import { type Document, type ErrorCode, isCollection, isScalar, type LineCounter, type YAMLError } from "yaml";
import { misalignment } from "./indentation";
import { wantInFlow, wantOfQuotes } from "./quoting";
import type { Typo } from "./typos";
import { walk } from "./walk";

export const MOST_EXPLAINED = 50;

const NO_COMMA = 'A "," or a ":" is missing on this line, or at the end of the one above. Add it.';
const QUOTE_OR_INDENT = "If this is text, put quotes around it. If not, line it up with the lines around it.";

/** The parser's code says all that there is to say about these. */
const CERTAIN: Partial<Record<ErrorCode, string>> = {
  MULTIPLE_DOCS: 'The file holds a second document. Remove this "---", or split the file.',
  TAB_AS_INDENT: "YAML is indented with spaces. Replace the tabs on this line.",
  BAD_DQ_ESCAPE: 'Between double quotes, "\\" begins an escape. Write it twice, or in YAML use single quotes.',
  RESOURCE_EXHAUSTION: "It is nested too deeply. Flatten it.",
};

/** These are matched by the parser's message, because one code covers several messages. The parser's message is never shown. */
const LIKELY: [RegExp, string][] = [
  [
    /closing .quote/,
    "A quote that opens here is never closed. Close it, or put the other kind around the whole value.",
  ],
  [/end with a \]/, 'A "[" on or above this line is not closed. Add its "]", and indent all that is between them.'],
  [/end with a \}/, 'A "{" on or above this line is not closed. Add its "}", and indent all that is between them.'],
  [/^Unexpected ,|^Unexpected empty/, 'There is a "," too many on this line. Remove it.'],
  [
    /^Unexpected flow-(map|seq)-end/,
    "A bracket on this line closes nothing. Remove it, or put quotes around the value.",
  ],
  [
    /^Implicit (map )?keys/,
    'This line is not "key: value". Put ": " after its key, or indent it if it continues a text.',
  ],
  [/^Comments must/, 'Put a space before the "#" of a comment, or quotes around the whole value.'],
  [/^Block scalar/, 'The lines of a text below "|" or ">" must be indented alike, and further than its key.'],
  [
    /^A block sequence|^Sequence item|^Unexpected seq-item|^All sequence/,
    'Begin each item of a list with "- ", in one column, and below the key of the list.',
  ],
];

/** Says what to quote or move. The parser tells only where it was surprised, which is often a line early or late. */
export function explainErrors(document: Document, text: string, counter: LineCounter): Typo[] {
  const lines = text.split("\n");
  const explain = (error: YAMLError): Typo & { isSure: boolean } => {
    const offset = error.pos[0];
    const certain = CERTAIN[error.code];
    if (certain) return { offset, message: certain, isSure: true };
    const [first = 0, last = 0] = error.pos.map((place) => counter.linePos(place).line - 1);
    const flow = flowAround(document, offset);
    const isInFlow = (line: number) => flow !== undefined && flow < (counter.lineStarts[line] ?? 0);
    const at = (line: number, message: string | undefined, isSure: boolean) =>
      message ? { offset: counter.lineStarts[line] ?? offset, message, isSure } : undefined;
    const quotes = (line: number) => at(line, (isInFlow(line) ? wantInFlow : wantOfQuotes)(lines[line]), true);
    const indent = (line: number) => (flow === undefined ? at(line, misalignment(lines, line), false) : undefined);
    const lacksComma = flow !== undefined && /^(Missing ,|Block collections|Implicit keys)/.test(error.message);
    const likely = lacksComma ? NO_COMMA : LIKELY.find(([words]) => words.test(error.message))?.[1];
    const opening = flow === undefined ? first : counter.linePos(flow).line - 1;
    const found =
      quotes(first) ?? quotes(opening) ?? indent(first) ?? indent(Math.max(last, nextWritten(lines, first)));
    return (
      found ?? {
        offset: openingOf(error, document),
        message: likely ?? `YAML cannot read this line. ${QUOTE_OR_INDENT}`,
        isSure: false,
      }
    );
  };
  const errors = document.errors.slice(0, MOST_EXPLAINED).sort((a, b) => a.pos[0] - b.pos[0]);
  // After one mistake the parser misreads what follows, so a later fault is reported only if it is visible on its own
  // line.
  return errors.map(explain).filter(({ isSure }, index) => isSure || index === 0);
}

/** Where the outermost { or [ around a place opens. */
function flowAround(document: Document, offset: number): number | undefined {
  let opening: number | undefined;
  walk(
    document,
    (node) => {
      if (!isCollection(node) || !node.range) return undefined;
      if (node.range[0] > offset) return "stop";
      if (!node.flow) return undefined;
      if (offset <= node.range[1]) opening = node.range[0];
      return "skip";
    },
    offset,
  );
  return opening;
}

/** An open quote is reported where the text ends. */
function openingOf({ message, pos: [offset] }: YAMLError, document: Document): number {
  let opening = offset;
  if (!/closing .quote/.test(message)) return opening;
  walk(
    document,
    (node) => {
      if (!isScalar(node) || !node.range) return undefined;
      if (node.range[0] > offset) return "stop";
      if (node.type?.startsWith("QUOTE")) opening = node.range[0];
      return undefined;
    },
    offset,
  );
  return opening;
}

function nextWritten(lines: string[], after: number): number {
  return lines.findIndex((line, index) => index > after && /^\s*[^\s#]/.test(line));
}
