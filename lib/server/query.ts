import { Refusal } from "../board/refusal";
import { noSuch } from "../board/words";

/** For a route that is no operation, and so has no schema to refuse a misspelt name. */
export function readQuery<Name extends string>(url: string, known: Name[]): Partial<Record<Name, string>> {
  const query: Partial<Record<Name, string>> = {};
  for (const [given, value] of new URL(url).searchParams) {
    const name = known.find((each) => each === given);
    if (name === undefined) throw new Refusal("bad_input", noSuch("query parameter", given, known));
    query[name] ??= value;
  }
  return query;
}
