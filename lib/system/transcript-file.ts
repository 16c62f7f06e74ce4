import { closeSync, openSync, writeSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import type { Actor } from "../board/event";
import { SIZES } from "../board/limits";
import { sum } from "../board/lists";
import type { ToolCallEntry, TranscriptEntry } from "../board/transcript";
import { firstLine, shorten } from "../board/words";
import { withFolder } from "./files";

const FLUSH_MS = 100;
const ENTRY_CHARACTERS = 8 * 1024;
export const KEPT_TAIL_CHARACTERS = 64 * 1024;

/**
 * Appends to a run's transcript, one JSON entry to a line, and reports the latest line after each flush. Past the
 * size limit it keeps only the end of the output, which is where errors are, and writes that when it closes.
 */
export class TranscriptWriter {
  private descriptor?: number;
  private timer?: NodeJS.Timeout;
  private pending: TranscriptEntry[] = [];
  private pendingCharacters = 0;
  private written = 0;
  private dropped = 0;
  private recent = "";
  private closed = false;
  private lastKind?: TranscriptEntry["kind"];
  private turnHasEnded = false;

  constructor(
    private readonly file: string,
    private readonly onActivity: (latestLine: string) => void,
    private readonly onCall?: (title: string, call: ToolCallEntry) => void,
  ) {}

  append(kind: TranscriptEntry["kind"], words: string): void {
    const text = this.turnHasEnded && kind === this.lastKind ? `\n\n${words}` : words;
    [this.lastKind, this.turnHasEnded] = [kind, false];
    for (let start = 0; start < text.length; start += ENTRY_CHARACTERS) {
      const piece = text.slice(start, start + ENTRY_CHARACTERS);
      const last = this.pending.at(-1);
      if (last?.kind === kind && last.text.length + piece.length <= ENTRY_CHARACTERS) last.text += piece;
      else this.pending.push({ at: Date.now(), kind, text: piece });
    }
    this.pendingCharacters += text.length;
    this.recent = (text.length > 1000 ? text : this.recent + text).slice(-1000);
    this.flushSoon();
  }

  /** Neighbouring words run together, so the next turn's begin a paragraph if nothing else comes between. */
  endTurn(): void {
    this.turnHasEnded = true;
  }

  /** Says so if the words just written are only the start of an answer, which may now be asked for again. */
  breakOff(): void {
    const isSpeaking = !this.turnHasEnded && (this.lastKind === "text" || this.lastKind === "thought");
    if (isSpeaking) this.add("notice", "This answer broke off.\n");
  }

  /** Adds an entry that stands by itself. */
  add(kind: TranscriptEntry["kind"], text: string, call?: ToolCallEntry, from?: Actor): void {
    // A plan is shown apart, so it does not come between the words around it.
    if (kind !== "plan") this.lastKind = kind;
    if (call) this.onCall?.(firstLine(text), call);
    const cut = (long: string) => shorten(long, ENTRY_CHARACTERS);
    const detail = call && { call: { ...call, input: cut(call.input), output: cut(call.output) } };
    const entry = { at: Date.now(), kind, text: cut(text), ...detail, ...(from && { from }) };
    this.pending.push(entry);
    this.pendingCharacters += sizeOf(entry);
    this.recent = `${firstLine(text)}\n`;
    this.flushSoon();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    if (this.dropped > 0) this.notice(`${this.dropped.toLocaleString("en")} characters are left out here.`);
    this.write(this.pending);
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private flushSoon(): void {
    if (this.closed) return;
    if (this.pendingCharacters > KEPT_TAIL_CHARACTERS) this.drain();
    this.timer ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  /** Reports its latest line now, so that the line cannot later take the place of newer news. */
  flush(): void {
    if (!this.timer || this.closed) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.drain();
    const lines = stripVTControlCharacters(this.recent).split(/[\r\n]+/);
    this.onActivity(shorten(lines.findLast((line) => line.trim())?.trim() ?? "", 200));
  }

  private drain(): void {
    if (this.written >= SIZES.transcriptBytes) {
      while (this.pendingCharacters > KEPT_TAIL_CHARACTERS) {
        const size = sizeOf(this.pending.shift()) || this.pendingCharacters;
        this.pendingCharacters -= size;
        this.dropped += size;
      }
      return;
    }
    this.write(this.pending.splice(0));
    this.pendingCharacters = 0;
    if (this.written >= SIZES.transcriptBytes)
      this.notice("The output is too long. Its end follows when the run ends.");
  }

  private notice(text: string): void {
    this.write([{ at: Date.now(), kind: "notice", text: `${text}\n` }]);
  }

  private write(entries: TranscriptEntry[]): void {
    if (entries.length === 0) return;
    try {
      this.descriptor ??= openSync(withFolder(this.file), "a");
      this.written += writeSync(this.descriptor, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    } catch {
      // A transcript that cannot be written, as on a full disk, is no reason to lose the work that it describes.
      this.dropped += sum(entries, sizeOf);
    }
  }
}

function sizeOf(entry: TranscriptEntry | undefined): number {
  return entry ? entry.text.length + (entry.call?.input.length ?? 0) + (entry.call?.output.length ?? 0) : 0;
}
