import { constants, type FileHandle } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { count, list } from "../board/words";
import { encodingOf, hasCode } from "../system/files";
import { withFile } from "./model/tools/paths";
import type { News, Sources } from "./news";
import { defineTool, type Tool } from "./tool";

/** Enough of a file's start to tell its encoding, and whether it is text. */
const HEAD_BYTES = 1024;

/** Muster's copies lie outside the workspace, where no file tool reaches. The tool is absent if there can be none. */
export function artifactTools(sources: Sources, news: News): Tool[] {
  const { peers, children } = sources;
  const mayHaveAny = peers || !children.terms.refusal || filesHandedTo(sources).length > 0;
  if (!mayHaveAny) return [];
  const tool = defineTool({
    name: "read_artifact",
    description:
      "Read a text file that came with an input, a result, a message or a failed check, or is attached to your card.",
    details: [
      "An agent that may be handed files has it, whatever its `tools`. It reads a page at a time.",
      "An artifact is a file that a card hands on, and an attachment is a file that a person gives a card.",
      "Muster keeps a copy of each in its home, and that copy outlasts the workspace.",
      "A live run is not told of a new attachment. The card's next run is, even if it resumes a conversation.",
    ],
    input: z.strictObject({
      path: z.string().describe("As you were given it."),
      offset: z.int().min(0).optional().describe("The byte to start at."),
    }),
    describe: ({ path }) => `Read ${basename(path)}`,
    call({ path, offset = 0 }) {
      const read = (file: FileHandle, bytes: number) => readPage(file, bytes, offset, news.pageCharacters);
      return withFile(choose(path, filesHandedTo(sources)), constants.O_RDONLY, read).catch((cause) => {
        throw hasCode(cause, "ENOENT") ? new Error("That file has since been removed.", { cause }) : cause;
      });
    },
  });
  return [tool];
}

function filesHandedTo({ briefing, children, peers }: Sources): string[] {
  const { inputs, attempts, previous, attachments = [] } = briefing;
  return [
    ...[...inputs, ...children.list(), ...(previous ? [previous] : [])].flatMap(({ artifacts }) => artifacts),
    ...attempts.flatMap(({ log }) => log ?? []),
    ...attachments.map(({ path }) => path),
    ...(peers?.inbox() ?? []).flatMap(({ artifact }) => artifact ?? []),
  ];
}

/** The end of a path will do, if it fits only one. On another machine, a copy's path ends with the original's. */
function choose(path: string, handed: string[]): string {
  const matches = [...new Set(handed)].filter((file) => path.endsWith(file) || file.endsWith(`/${path}`));
  if (matches[0] && matches.length === 1) return matches[0];
  if (matches.length > 1) throw new Error(`Several files fit "${path}". Give the whole of one: ${list(matches, 10)}`);
  throw new Error(
    `You were handed no file "${path}". ${handed.length > 0 ? `Choose from ${list(handed, 10)}` : ""}`.trim(),
  );
}

async function readPage(file: FileHandle, bytes: number, offset: number, size: number): Promise<string> {
  const read = async (position: number, length: number) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  };
  const head = await read(0, HEAD_BYTES);
  const encoding = encodingOf(head);
  const decoder = new TextDecoder(encoding);
  if (decoder.decode(head).includes("\0"))
    throw new Error(`It is a binary file of ${count(bytes, "byte")}. Only text can be read.`);
  if (offset >= bytes) return `[The file ends at offset ${bytes}.]`;

  const page = await read(offset, size + 1);
  const length = offset + size < bytes ? lastBoundary(page, size, encoding) : page.length;
  const end = offset + length;
  const more = end < bytes ? `\n[${count(bytes - end, "more byte")}. Go on with offset ${end}.]` : "";
  return decoder.decode(page.subarray(0, length)) + more;
}

/** Where to end a page, so that no character is split between it and the next. */
function lastBoundary(page: Buffer, size: number, encoding: string): number {
  if (encoding === "utf-8") {
    const continues = (at: number) => ((page[at] ?? 0) & 0xc0) === 0x80;
    return [size, size - 1, size - 2, size - 3].find((at) => !continues(at)) ?? size;
  }
  const even = size - (size % 2);
  const opensPair = ((page[even - (encoding === "utf-16le" ? 1 : 2)] ?? 0) & 0xfc) === 0xd8;
  return opensPair ? even - 2 : even;
}
