import { constants } from "node:fs/promises";
import { z } from "zod";
import { flag } from "../../../board/fields";
import { count } from "../../../board/words";
import { encodeText, encodingOf } from "../../../system/files";
import { defineTool, type Tool } from "../../tool";
import { atPath, pathField, withFile } from "./paths";
import type { ToolContext } from "./tool-context";
import { overwrite } from "./write";

/** An edit holds the whole file, and works on it without a pause. */
const MOST_MEGABYTES = 8;
const MOST_BYTES = MOST_MEGABYTES * 1024 * 1024;

const editSchema = z.strictObject({
  path: pathField,
  old: z.string("must be text").min(1, "must not be empty").describe("The exact text to replace."),
  new: z.string("must be text").describe("The text to put in its place."),
  all: flag.optional().describe('Replace every occurrence. Otherwise "old" must occur exactly once.'),
});

type Edit = z.output<typeof editSchema>;

export function editTool(context: ToolContext): Tool {
  return defineTool({
    name: "edit",
    description: "Replace a piece of text in a file of the workspace.",
    details: [
      `It edits files of up to ${MOST_MEGABYTES} MB.`,
      "It keeps a byte-order mark, and keeps UTF-16. In a file with CRLF, `\\n` matches CRLF and is written as CRLF.",
      "It refuses a binary file, and a file in any other encoding, because an edit would damage the rest of it.",
    ],
    exclusive: true,
    input: editSchema,
    describe: ({ path }) => `Edit ${path}`,
    call: (edit) =>
      atPath(context, edit.path, "write", async (real) => {
        const bytes = await readWhole(real, edit.path);
        const { text, places } = apply(edit, decode(bytes, edit.path));
        await overwrite(real, encodeText(text, encodingOf(bytes)));
        context.job.noteWrite?.(edit.path);
        return `Changed ${count(places, "place")} in ${edit.path}.`;
      }),
  });
}

function readWhole(real: string, path: string): Promise<Buffer> {
  return withFile(real, constants.O_RDONLY, async (file, size) => {
    if (size > MOST_BYTES) throw new Error(`"${path}" is over ${MOST_MEGABYTES} MB, which is too large to edit.`);
    return file.readFile();
  });
}

/** A byte-order mark stays in the text, and so is written back. */
function decode(bytes: Buffer, path: string): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  if (!text.includes("\0") && encodeText(text, encoding).equals(bytes)) return text;
  throw new Error(`"${path}" is not UTF-8 or UTF-16 text, so an edit would damage it. Use write to replace all of it.`);
}

function apply({ path, old, new: fresh, all }: Edit, text: string): { text: string; places: number } {
  // Models write \n whatever the file has, and a file may mix both kinds of line break.
  const forms = text.includes("\r\n") ? [withCrlf(old), old] : [old];
  const match = forms.find((form) => text.includes(form));
  if (match === undefined) {
    throw new Error(`"old" is not in ${path}. Read the file again and copy the text exactly, with its indentation.`);
  }
  const parts = text.split(match);
  const places = parts.length - 1;
  if (places > 1 && !all) {
    throw new Error(`"old" is in ${path} ${places} times. Include more of the text around it, or set "all" to true.`);
  }
  const crlf = match.includes("\n") ? match.includes("\r\n") : endsLineWithCrlf(text, text.indexOf(match));
  const replacement = crlf ? withCrlf(fresh) : fresh;
  if (text.length + places * (replacement.length - match.length) > MOST_BYTES) {
    throw new Error(`That would make ${path} larger than ${MOST_MEGABYTES} MB. Replace fewer places.`);
  }
  return { text: parts.join(replacement), places };
}

function endsLineWithCrlf(text: string, position: number): boolean {
  const next = text.indexOf("\n", position);
  return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r";
}

function withCrlf(text: string): string {
  return text.replace(/\r?\n/g, "\r\n");
}
