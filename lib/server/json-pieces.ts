const PIECE_CHARACTERS = 64 * 1024;
/** The deepest long list of any answer is that of the inputs, in the briefing of an order for another machine. */
const DEEPEST_LIST = 5;
/** An item of a longer list is written whole, since looking into each would take longer than that does. */
const SHORT_LIST = 4;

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
  if (depth <= DEEPEST_LIST && Array.isArray(value)) {
    yield "[";
    for (const [index, item] of value.entries()) {
      if (index > 0) yield ",";
      yield* partsOf(item, value.length > SHORT_LIST ? DEEPEST_LIST + 1 : depth + 1);
    }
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
  } else yield JSON.stringify(value) ?? "null";
}
