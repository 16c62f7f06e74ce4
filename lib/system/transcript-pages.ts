import { open } from "node:fs/promises";
import { type TranscriptEntry, transcriptEntrySchema } from "../board/transcript";
import { hasCode } from "./files";

const PAGE_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

interface TranscriptPage {
  entries: TranscriptEntry[];
  from: number;
  next: number;
  more: boolean;
}

/** Reads whole lines from a byte offset, or the last page when there is none. */
export async function readTranscript(file: string, offset?: number): Promise<TranscriptPage> {
  const handle = await open(file).catch((error) => (hasCode(error, "ENOENT") ? undefined : Promise.reject(error)));
  if (!handle) return { entries: [], from: 0, next: 0, more: false };
  try {
    const { size } = await handle.stat();
    const start = Math.min(offset ?? Math.max(0, size - PAGE_BYTES), size);
    const page = Buffer.alloc(Math.min(PAGE_BYTES, size - start));
    await handle.read({ buffer: page, position: start });
    const first = offset === undefined && start > 0 ? page.indexOf(NEWLINE) + 1 : 0;
    const end = page.lastIndexOf(NEWLINE) + 1;
    const entries = page.toString("utf8", first, end).split("\n").flatMap(parseEntry);
    return { entries, from: start + first, next: start + end, more: start + page.length < size };
  } finally {
    await handle.close();
  }
}

/** A line that was cut short by a crash is passed over. */
function parseEntry(line: string): TranscriptEntry[] {
  try {
    return [transcriptEntrySchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}
