import { constants, type FileHandle } from "node:fs/promises";
import { z } from "zod";
import { wholeNumber } from "../../../board/fields";
import { count, wholeLines } from "../../../board/words";
import { encodingOf } from "../../../system/files";
import { defineTool, type Tool } from "../../tool";
import { atPath, pathField, withFile } from "./paths";
import { RESULT_CHARACTERS, type ToolContext } from "./tool-context";

const DEFAULT_LINES = 2000;
const CHUNK_BYTES = 64 * 1024;

export function readTool(context: ToolContext): Tool {
  return defineTool({
    name: "read",
    description: "Read a text file in the workspace.",
    details: [
      `It reads a file of any size, and returns at most ${RESULT_CHARACTERS.toLocaleString("en")} characters in one call.`,
      "It reads UTF-8, and UTF-16 that has a byte-order mark. It shows `�` for the bytes of another encoding.",
      "It refuses a binary file.",
    ],
    input: z.strictObject({
      path: pathField,
      offset: wholeNumber(0).optional().describe("The line to start at. The first is 1."),
      limit: wholeNumber(1).optional().describe(`How many lines to read. Default: ${DEFAULT_LINES}.`),
    }),
    describe: ({ path }) => `Read ${path}`,
    call: ({ path, offset, limit = DEFAULT_LINES }, signal) =>
      atPath(context, path, "read", (real) =>
        withFile(real, constants.O_RDONLY, (file) => excerpt(piecesOf(file, path, signal), offset || 1, limit)),
      ),
  });
}

/** Holds no more of the file than it returns, and reads no further. */
async function excerpt(chunks: AsyncIterable<string[]>, first: number, limit: number): Promise<string> {
  let [text, line, lastLine] = ["", 1, 0];
  for await (const pieces of chunks) {
    for (const piece of pieces) {
      if (line >= first + limit) return `${text}[Lines ${first} to ${line - 1}. Read on with offset ${line}.]`;
      if (line >= first) text += piece;
      if (text.length > RESULT_CHARACTERS) return cutShort(text, first, line);
      lastLine = line;
      if (piece.endsWith("\n")) line++;
    }
  }
  if (lastLine === 0) return "[The file is empty.]";
  if (first > lastLine) throw new Error(`The file has only ${count(lastLine, "line")}. Use a smaller offset.`);
  return text;
}

function cutShort(text: string, first: number, line: number): string {
  const kept = text.slice(0, RESULT_CHARACTERS);
  if (line === first) return `${kept}\n[Line ${line} is too long, and is cut here. Read on with offset ${line + 1}.]`;
  return `${kept.slice(0, kept.lastIndexOf("\n") + 1)}[Lines ${first} to ${line - 1}. Read on with offset ${line}.]`;
}

/** The text, a chunk at a time, split after each line break. */
async function* piecesOf(file: FileHandle, path: string, signal: AbortSignal): AsyncGenerator<string[]> {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  let decoder: TextDecoder | undefined;
  for (let ended = false; !ended; ) {
    signal.throwIfAborted();
    const bytes = buffer.subarray(0, (await file.read(buffer)).bytesRead);
    ended = bytes.length === 0;
    const isFirst = decoder === undefined;
    decoder ??= new TextDecoder(encodingOf(bytes));
    const text = decoder.decode(bytes, { stream: !ended });
    if (isFirst && text.includes("\0")) throw new Error(`"${path}" is a binary file. Only text can be read.`);
    yield wholeLines(text);
  }
}
