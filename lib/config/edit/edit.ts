import { isDeepStrictEqual } from "node:util";
import { Document, parseDocument } from "yaml";
import { badInput } from "../../board/refusal";
import { isMapping, spelling } from "../document/check";
import { quoteDecimalCommas } from "../document/decimal-commas";
import { editJson, parseJson, plainJson } from "../document/json";
import { readSource } from "../document/source";
import { printerFor, withOriginalLines } from "./layout";
import { type Change, changeNodes } from "./nodes";

/** Gives the text with the changes made, and with its comments and all its other meaning kept. */
export function editConfigText(text: string, changes: Change[]): string {
  // JSON gives each use of an anchor a copy of its own, so this is what the changes alone should come to.
  const plain = new Document(JSON.parse(JSON.stringify(readSource(text).value ?? {})));
  for (const change of changes) changeNodes(plain, change);
  const meant: unknown = plain.toJS();
  if (isMapping(parseJson(text))) return `${JSON.stringify(meant, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;

  const edited = candidates(quoteDecimalCommas(text), changes).find((candidate) => means(candidate, meant));
  if (edited !== undefined) return edited;
  const message =
    "This entry shares settings through a YAML anchor, so it cannot be changed alone. Edit the file itself.";
  throw badInput([{ path: changes[0]?.path.slice(0, 2) ?? [], message }]);
}

/** A key as it is written, which may differ in case, dashes and underscores. */
export function keyIn(mapping: unknown, key: string): string {
  return (isMapping(mapping) && Object.keys(mapping).find((written) => spelling(written) === spelling(key))) || key;
}

/** The candidate that is closest to the original text comes first. */
function candidates(text: string, changes: Change[]): string[] {
  if (plainJson(text) !== text) return [changes.reduce((json, { path, value }) => editJson(json, path, value), text)];
  const document = parseDocument(text, { merge: true });
  const print = printerFor(text);
  const before = print(document);
  for (const change of changes) changeNodes(document, change);
  try {
    const after = print(document);
    // The printer's padding of braces cannot tell a setting from a line of a prompt that looks like one.
    const unpadded = printerFor(text, false)(document);
    return [withOriginalLines(text, before, after), withOriginalLines(text, before, unpadded), after, unpadded];
  } catch {
    // An alias has lost its anchor.
    return [];
  }
}

function means(text: string, meant: unknown): boolean {
  try {
    return isDeepStrictEqual(readSource(text).value ?? {}, meant);
  } catch {
    return false;
  }
}
