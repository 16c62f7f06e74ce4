import { printable } from "@/components/ui/text";
import type { TranscriptEntry } from "@/lib/board/transcript";

const STREAMED: TranscriptEntry["kind"][] = ["stdout", "stderr", "text", "thought"];

/** What a person reads: streamed pieces joined, and each tool call once, where it began, in its latest state. */
export function intoPassages(entries: TranscriptEntry[]): TranscriptEntry[] {
  const passages: TranscriptEntry[] = [];
  const calls = new Map<string, TranscriptEntry>();
  for (const entry of entries) {
    const { kind, text, call } = entry;
    const last = passages.at(-1);
    const begun = call && calls.get(call.id);
    // Some models number their calls afresh in each turn, so one that starts after its namesake ended is another.
    if (begun && (begun.call?.status === "running" || call.status !== "running")) Object.assign(begun, { text, call });
    else if (last?.kind === kind && STREAMED.includes(kind)) last.text += text;
    else if (kind !== "plan") {
      const passage = { ...entry };
      passages.push(passage);
      if (call) calls.set(call.id, passage);
    }
  }
  // Neighbours are joined before they are cleaned, because a colour code may be split between two of them.
  return passages.map((passage) => ({ ...passage, text: printable(passage.text) }));
}
