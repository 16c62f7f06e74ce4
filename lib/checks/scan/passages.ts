/** The rules are given no more than this at once, so that none of them holds the event loop. */
const LONGEST = 64 * 1024;
/** Each passage of a long hunk repeats this much of the previous one, which is enough for the longest private key. */
const OVERLAP = 12 * 1024;
/** Text in UTF-16, read as UTF-8, has a zero beside each character. */
const WIDE_TEXT = /(?:[ -~]\0){8,}/g;

/** Lines that a change adds, with a few of those around them. */
interface Passage {
  path: string;
  firstLine: number;
  text: string;
}

/** The new side of each hunk of a patch. */
export async function* passagesOf(patch: AsyncIterable<string>): AsyncGenerator<Passage> {
  let path = "";
  let hunk: Passage | undefined;
  for await (const lines of linesOf(patch)) {
    for (const line of lines) {
      if (line.startsWith("diff --git ") || line.startsWith("@@ ")) {
        if (hunk) yield readable(hunk);
        const firstLine = /^@@ \S+ \+(\d+)/.exec(line)?.[1];
        hunk = firstLine ? { path, firstLine: Number(firstLine), text: "" } : undefined;
      } else if (!hunk) {
        if (line.startsWith("+++ ")) path = line.replace(/^\+\+\+ "?b\/|"?\t?$/g, "");
      } else if (line[0] !== "-" && line[0] !== "\\") {
        hunk.text += `${line.slice(1)}\n`;
        if (hunk.text.length > LONGEST) yield* takeFrom(hunk);
      }
    }
  }
  if (hunk) yield readable(hunk);
}

function* takeFrom(hunk: Passage): Generator<Passage> {
  while (hunk.text.length > LONGEST) {
    yield readable({ ...hunk, text: hunk.text.slice(0, LONGEST) });
    hunk.firstLine = lineAt(hunk, LONGEST - OVERLAP);
    hunk.text = hunk.text.slice(LONGEST - OVERLAP);
  }
}

export function lineAt({ firstLine, text }: Passage, offset: number): number {
  let line = firstLine;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Node's own reader also ends a line at a carriage return, which git does not. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield lines;
  }
  yield [unfinished];
}

function readable(passage: Passage): Passage {
  return { ...passage, text: passage.text.replace(WIDE_TEXT, (wide) => wide.replaceAll("\0", "")) };
}
