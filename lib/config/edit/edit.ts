import { isDeepStrictEqual } from "node:util";
import { Document, parseDocument } from "yaml";
import { badInput } from "../../board/refusal";
import { isMapping, spelling } from "../document/check";
import { readSource } from "../document/source";
import { printerFor, withOriginalLines } from "./layout";
import { type Change, changeNodes } from "./nodes";

/** Gives the text with the changes made, and with its comments and all its other meaning kept. */
export function editConfigText(text: string, changes: Change[]): string {
  // JSON gives each use of an anchor a copy of its own, so this is what the changes alone should come to.
  const plain = new Document(JSON.parse(JSON.stringify(readSource(text).value ?? {})));
  for (const change of changes) changeNodes(plain, change);
  const meant: unknown = plain.toJS();
  if (isJson(text)) return `${JSON.stringify(meant, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;

  const edited = candidates(text, changes).find((candidate) => means(candidate, meant));
  if (edited !== undefined) return edited;
  const message =
    "This entry shares settings through a YAML anchor, so it cannot be changed alone. Edit the file itself.";
  throw badInput([{ path: changes[0]?.path.slice(0, 2) ?? [], message }]);
}

/** A key as it is written, which may differ in case, dashes and underscores. */
export function keyIn(mapping: unknown, key: string): string {
  return (isMapping(mapping) && Object.keys(mapping).find((written) => spelling(written) === spelling(key))) || key;
}

/** The one that is closest to the original comes first. */
function candidates(text: string, changes: Change[]): string[] {
  const document = parseDocument(text, { merge: true });
  const print = printerFor(text);
  const before = print(document);
  for (const change of changes) changeNodes(document, change);
  try {
    const after = print(document);
    return [withOriginalLines(text, before, after), after];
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

function isJson(text: string): boolean {
  try {
    return isMapping(JSON.parse(text));
  } catch {
    return false;
  }
}
