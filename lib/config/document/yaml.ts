import { badInput } from "../../board/refusal";
import { quoteDecimalCommas } from "./decimal-commas";
import { type ParsedYaml, parseYaml } from "./parse";
import { explainErrors } from "./syntax";
import { findStray, findTypos, type Typo } from "./typos";
import { readValue } from "./value";

/** Gives the value and the text that it was read from, in which decimal commas are quoted. Or it refuses the typos. */
export function readYaml(written: string, file?: string, pieceCharacters?: number): { value: unknown; text: string } {
  const first = parseUnlessMended(written, pieceCharacters);
  const parsed = typeof first === "string" ? parseYaml(first, pieceCharacters) : first;
  const at = ({ offset, message }: Partial<Typo> & { message: string }) =>
    offset === undefined ? { path: [], message } : { path: [], line: parsed.lines.linePos(offset).line, message };
  const faults = typosIn(parsed).map(at);
  // One typo often upsets the parser several times on the same line.
  const distinct = faults.filter((fault, index) => fault.line !== faults[index - 1]?.line);
  if (distinct.length > 0) throw badInput(distinct, file);

  const reading = readValue(parsed.document);
  if ("fault" in reading) throw badInput([at(reading.fault)], file);
  return { value: reading.value, text: parsed.text };
}

/** If the text had to be mended, only the text is returned, so that the first parse can be freed before the second. */
function parseUnlessMended(text: string, pieceCharacters: number | undefined): ParsedYaml | string {
  const parsed = parseYaml(text, pieceCharacters);
  const mended = quoteDecimalCommas(text, parsed);
  return mended === text ? parsed : mended;
}

/** Returns only the typos of the first kind that it finds, since each kind causes false reports of the next. */
function typosIn({ document, text, lines }: ParsedYaml): Typo[] {
  const stray = findStray(document, text);
  if (stray) return [stray];
  return document.errors.length > 0 ? explainErrors(document, text, lines) : findTypos(document, text);
}
