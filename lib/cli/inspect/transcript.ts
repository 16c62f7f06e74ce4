import type { TranscriptEntry } from "../../board/transcript";
import { firstLine } from "../../board/words";
import { indented, paint, printable, type Style } from "../terminal";

const out = process.stdout;

/** An entry with a label stands on its own lines. The others run together with their neighbours. */
const LOOKS: Record<TranscriptEntry["kind"], { label?: string; style?: Style }> = {
  stdout: {},
  stderr: {},
  text: {},
  thought: { style: "dim" },
  tool: { label: "tool", style: "cyan" },
  plan: { label: "plan", style: "dim" },
  feedback: { label: "told", style: "yellow" },
  notice: { label: "muster", style: "dim" },
};

/** A setup or a check. Muster enters one as a tool call, under a title of its own and the first line of the command. */
export function isScript({ text, call }: TranscriptEntry): boolean {
  return call !== undefined && /^(Set up|Check)\b/.test(text) && text.endsWith(`: ${firstLine(call.input)}`);
}

/** Prints a transcript as its entries arrive. */
export function openTranscript(): { add(entry: TranscriptEntry): void; close(): void } {
  const announced = new Set<string>();
  let unfinished: TranscriptEntry["kind"] | undefined;
  const endLine = () => {
    if (unfinished) out.write("\n");
    unfinished = undefined;
  };
  return {
    add(entry) {
      const { kind, text, call } = entry;
      if (call?.output && isScript(entry)) {
        endLine();
        out.write(`${indented(call.output)}\n`);
      }
      // A call is entered again each time that it gets further. Only its start and its failure are news.
      const failed = call?.status === "failed";
      if (call && announced.has(call.id) && !failed) return;
      if (call) announced.add(call.id);
      const { label, style } = failed ? { label: "tool failed", style: "red" as const } : LOOKS[kind];
      if (label || kind !== unfinished) endLine();
      const shown = printable(label ? `[${label}] ${text.trimEnd()}\n` : text);
      out.write(style ? paint(style, shown, out) : shown);
      if (shown) unfinished = shown.endsWith("\n") ? undefined : kind;
    },
    close: endLine,
  };
}
