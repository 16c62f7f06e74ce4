import { Refusal } from "./refusal";
import { noSuch } from "./words";

export function refuseName(noun: string, name: string, known: (string | { name: string })[], otherwise = ""): never {
  throw new Refusal("not_found", noSuch(noun, name, known, otherwise));
}

/** The one that has this name. If none has, the refusal says what may have been meant. */
export function oneNamed<Item extends { name: string }>(
  noun: string,
  name: string,
  known: Item[],
  otherwise = "",
): Item {
  return known.find((each) => each.name === name) ?? refuseName(noun, name, known, otherwise);
}
