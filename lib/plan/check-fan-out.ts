import { fansOut, sourceOfItems } from "../board/fan-out";
import type { PlannedCard } from "../board/plan";
import type { Fault, Path } from "../board/refusal";
import { noSuch } from "../board/words";
import { isMapping } from "../config/document/check";

export const BOTH_WAYS = 'A card has "each" or "bestOf", and not both. Keep one.';

export function* checkFanOut(card: PlannedCard, path: Path): Generator<Fault> {
  const { each, bestOf, run, profile, model } = card;
  const fault = (message: string) => ({ path: [...path, "bestOf"], message });
  if (each !== undefined && bestOf !== undefined) yield fault(BOTH_WAYS);
  if (!Array.isArray(bestOf)) return;
  const rival = Object.entries({ run, profile, model }).find(([, value]) => value !== undefined)?.[0];
  if (rival) yield fault(`"bestOf" lists who does each candidate, so remove "${rival}", or give "bestOf" a number.`);
}

/** The members of a card that fans out are merged as they finish, so the card could not be cancelled as a whole. */
export function objectionToPhase(
  card: PlannedCard,
  { name, need }: { name: string; need?: number | null },
): string | undefined {
  if (!fansOut(card) || (need ?? null) === null) return undefined;
  return `The phase "${name}" has "need", so its cards cannot have "each" or "bestOf". Move this one to another phase.`;
}

/** What can be told of the list before its source has run. `find` gives the card that has a key. */
export function objectionToList(each: string, find: (key: string) => Pick<PlannedCard, "each" | "output"> | undefined) {
  const { key, path } = sourceOfItems(each, (name) => find(name) !== undefined);
  const source = find(key);
  // The `output` of a card with "each" is for its items.
  let schema: unknown = source?.each ? { properties: { results: { type: "array" } } } : source?.output;
  for (const field of path) {
    if (!isMapping(schema)) return undefined;
    if (!allows(schema, "object")) return `By its "output", ${key} hands off no object that could have "${field}".`;
    const { properties, additionalProperties: others, patternProperties, allOf, anyOf, oneOf, $ref } = schema;
    if (!isMapping(properties) || others || patternProperties || allOf || anyOf || oneOf || $ref) return undefined;
    if (!Object.hasOwn(properties, field))
      return `The data of ${key} will not have it. ${noSuch("field", field, Object.keys(properties))}`;
    schema = properties[field];
  }
  if (!isMapping(schema) || allows(schema, "array")) return undefined;
  return `By its "output", "${path.join(".")}" of ${key} is of the type ${schema.type}, and "each" needs an array.`;
}

function allows({ type }: Record<string, unknown>, wanted: string): boolean {
  return type === undefined || [type].flat().includes(wanted);
}
