import { Refusal } from "./refusal";
import { noSuch } from "./words";

export function refuseName(noun: string, name: string, known: { name: string }[], otherwise: string): never {
  const names = known.map((each) => each.name);
  throw new Refusal("not_found", noSuch(noun, name, names, otherwise));
}
