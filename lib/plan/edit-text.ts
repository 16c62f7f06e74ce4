import { type Document, isMap, isSeq, parseDocument, type YAMLMap } from "yaml";
import type { Edit } from "../board/forecast";
import { planSchema } from "../board/plan";
import { type Path, Refusal } from "../board/refusal";
import { check, spelling } from "../config/document/check";
import { quoteDecimalCommas } from "../config/document/decimal-commas";
import { editJson, parseJson, plainJson } from "../config/document/json";
import { readSource } from "../config/document/source";
import { layOut } from "./layout";

const SHARED = "the part to change is shared through a YAML anchor";

/** Makes edits to a plan as it was written, keeping its comments, its spelling of keys and its line endings. */
export function editPlanText(text: string, edits: Edit[]): string {
  const { phases, byKey } = layOut(check(planSchema, readSource(text).value).value ?? {});
  const document = parseDocument(quoteDecimalCommas(plainJson(text)), { merge: true });
  let commented = plainJson(text) === text ? undefined : text;
  if (document.errors.length > 0 || !isMap(document.contents)) refuse("it is not a plan in plain YAML or JSON");
  for (const { phase, card, set } of edits) {
    const part = card === undefined ? phases.find(({ name }) => name === phase) : byKey.get(card);
    if (!part && (card ?? phase) !== undefined) refuse(`it names no "${card ?? phase}"`);
    const { map, path } = mapAt(document, part?.path ?? []);
    for (const [key, value] of Object.entries(set)) {
      const [written, node] = [keyIn(map, key), document.createNode(value, { flow: true })];
      const old = map.get(written, true);
      if (old?.anchor) refuse(SHARED);
      commented &&= editJson(commented, [...path, written], value);
      map.set(written, Object.assign(node, { comment: old?.comment, commentBefore: old?.commentBefore }));
    }
  }
  if (commented) return commented;
  const result = parseJson(text)
    ? `${JSON.stringify(document.toJS(), null, 2)}\n`
    : document.toString({ lineWidth: 0 });
  return text.includes("\r\n") ? result.replace(/\r?\n/g, "\r\n") : result;
}

/** The value of an anchor is used in other places too, which the edit must not change. */
function mapAt(document: Document, steps: Path): { map: YAMLMap; path: Path } {
  const path: Path = [];
  let node: unknown = document.contents;
  for (const step of steps) {
    path.push(isMap(node) ? keyIn(node, String(step)) : step);
    if (isMap(node)) node = node.get(path.at(-1), true);
    else node = isSeq(node) && !node.anchor ? node.get(step, true) : undefined;
  }
  return isMap(node) && !node.anchor ? { map: node, path } : refuse(SHARED);
}

function keyIn(map: YAMLMap, key: string): string {
  return map.items.map((item) => String(item.key)).find((written) => spelling(written) === spelling(key)) ?? key;
}

function refuse(reason: string): never {
  throw new Refusal("bad_input", `The plan was left alone, because ${reason}. Make the change by hand.`);
}
