const PIECE_CHARACTERS = 64 * 1024;
/** The long lists of an answer are in its fields, or in the fields of those. */
const DEEPEST_LIST = 2;

/** What `JSON.stringify` gives, a piece at a time, so that a large answer is never whole in memory and holds up no other. */
export function* jsonPieces(value: unknown): Generator<string, undefined> {
  let piece = "";
  for (const part of partsOf(value, 0)) {
    piece += part;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
  }
  if (piece) yield piece;
}

function* partsOf(value: unknown, depth: number): Generator<string> {
  if (Array.isArray(value)) {
    yield "[";
    for (const [index, item] of value.entries()) yield `${index > 0 ? "," : ""}${JSON.stringify(item) ?? "null"}`;
    yield "]";
  } else if (depth < DEEPEST_LIST && value instanceof Object && value.constructor === Object) {
    yield "{";
    for (const [index, [name, field]] of Object.entries(value)
      .filter(([, each]) => each !== undefined)
      .entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(name)}:`;
      yield* partsOf(field, depth + 1);
    }
    yield "}";
  } else yield JSON.stringify(value);
}
