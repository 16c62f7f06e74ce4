import type { TranscriptEntry } from "../board/transcript";
import { shorten } from "../board/words";
import type { CardDetail, RunView } from "../contract/views";
import { PAGE_CHARACTERS } from "../runners/briefing-text";
import type { Api } from "./caller";

const OUTPUT_CHARACTERS = 4000;

const LABELS: Partial<Record<TranscriptEntry["kind"], string>> = { plan: "plan", feedback: "told", notice: "muster" };

/* A log may be far longer than an answer, so no more of it is read than the answer needs. */

export async function endOfLog({ id, runs }: CardDetail, api: Api): Promise<string> {
  let text = "";
  for (const run of runs.toReversed()) {
    const { entries, from } = await api.getTranscript({ id: run.id });
    text = headingOf(run) + textOf(entries, new Set()) + text;
    if (from > 0 || text.length > PAGE_CHARACTERS)
      return `[This is the end. For the start, call log with ${JSON.stringify({ id, offset: 0 })}.]\n${text.slice(-PAGE_CHARACTERS)}`;
  }
  return text.trim();
}

export async function logFrom(offset: number, { id, runs }: CardDetail, api: Api): Promise<string> {
  const end = offset + PAGE_CHARACTERS;
  let [text, length] = ["", 0];
  for await (const part of partsOf(runs, api)) {
    text += part.slice(Math.max(0, offset - length), end - length);
    length += part.length;
    if (length > end) return `${text}\n[There is more. Call log with ${JSON.stringify({ id, offset: end })}.]`;
  }
  return text || `[The log ends at offset ${length}.]`;
}

async function* partsOf(runs: RunView[], api: Api): AsyncGenerator<string> {
  for (const run of runs) {
    yield headingOf(run);
    const announced = new Set<string>();
    for (let [from, more] = [0, true]; more; ) {
      const page = await api.getTranscript({ id: run.id, from });
      yield textOf(page.entries, announced);
      [from, more] = [page.next, page.more];
    }
  }
}

/** The heading has nothing that changes, because that would move the offsets after it. */
function headingOf({ label }: RunView): string {
  return `\n## ${label}\n`;
}

function textOf(entries: TranscriptEntry[], announced: Set<string>): string {
  const texts = entries.map(({ kind, text, call }) => {
    if (kind === "thought") return "";
    if (kind !== "tool") return LABELS[kind] ? `\n[${LABELS[kind]}] ${text.trimEnd()}\n` : text;
    // A tool call is logged again each time that it makes progress. Only its start and its end are shown.
    const start = call && announced.has(call.id) ? "" : `\n[tool] ${text}\n`;
    if (call) announced.add(call.id);
    if (!call || call.status === "running") return start;
    const output = call.output.trim() && `${shorten(call.output.trimEnd(), OUTPUT_CHARACTERS)}\n`;
    return `${start}${call.status === "failed" ? `[tool failed] ${text}\n` : ""}${output}`;
  });
  return texts.join("");
}
