/** An object's keys come in any order, so one this long is passed on without waiting for the one that marks it. */
const HELD_CHARACTERS = 64 * 1024;

/**
 * Returns a filter for a text that comes in pieces, which keeps only the lines that look like JSON-RPC. Many programs
 * log to their standard output, and each such line would cost the server an error and the program a reply.
 */
export function jsonRpcOnly(): (text: string) => string {
  let held = "";
  let keeping: boolean | undefined;
  return (text) => {
    let kept = "";
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = text.indexOf("\n", start) + 1 || text.length;
      held += text.slice(start, end);
      if (held.length > HELD_CHARACTERS || held.includes('"jsonrpc"')) keeping ??= held.trimStart().startsWith("{");
      if (keeping) kept += held;
      const lineEnds = text[end - 1] === "\n";
      if (lineEnds || keeping !== undefined) held = "";
      if (lineEnds) keeping = undefined;
    }
    return kept;
  };
}
