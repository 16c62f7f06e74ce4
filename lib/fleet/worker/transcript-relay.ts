import { readTranscript } from "../../system/transcript-pages";
import type { BoardConnection } from "./board-connection";

/** Sends the board what a command has written to its transcript, a page at a time and no faster than it is taken. */
export class TranscriptRelay {
  private offset = 0;
  private latest = Promise.resolve();
  private isQueued = false;

  constructor(
    private readonly file: string,
    private readonly connection: BoardConnection,
  ) {}

  /** Resolves once the board has all that is in the file now. */
  catchUp(): Promise<void> {
    if (this.isQueued) return this.latest;
    this.isQueued = true;
    // A transcript that cannot be read is no reason to lose the work that it describes.
    this.latest = this.latest.then(() => this.send()).catch(() => {});
    return this.latest;
  }

  private async send(): Promise<void> {
    this.isQueued = false;
    for (;;) {
      const { entries, next, more } = await readTranscript(this.file, this.offset);
      if (next <= this.offset) return;
      this.offset = next;
      await this.connection.report({ kind: "transcript", entries });
      if (!more) return;
    }
  }
}
