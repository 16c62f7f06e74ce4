import {
  chmodSync,
  closeSync,
  fchmodSync,
  ftruncateSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import type { Briefing, Input } from "../board/briefing";
import type { Pausable } from "../board/pieces";
import { withFolder } from "../system/files";
import { inSlices } from "../system/slices";

/** Below this many bytes of inputs, a file is as quick to write again as to pass on. */
const WORTH_PASSING_ON = 64 * 1024;
/** The next run begins with the commit that ends the last. */
const SPARE_MS = 1000;

interface Written {
  path: string;
  /** Where its inputs end. */
  inputsEnd: number;
  stamp: string;
}

/** Files that runs are done with, by the inputs that they begin with. */
const spares = new WeakMap<Input[], Set<Written>>();

/**
 * The file that MUSTER_BRIEFING names. It is written when the run first starts a process, one input at a time, and goes
 * when the run ends. The inputs come first in it, so that the next run with the same inputs can take it over and write
 * only the rest. A wide phase thus writes its inputs once for each worker, and not once for each card.
 */
export class BriefingFile {
  private writing?: Promise<void>;
  private written?: Written;

  constructor(
    private readonly path: string,
    private readonly briefing: Briefing,
  ) {}

  write(): Promise<void> {
    this.writing ??= inSlices(this.fill()).catch((error) => {
      this.writing = undefined;
      remove(this.path);
      throw error;
    });
    return this.writing;
  }

  /** Call it when none of the run's processes is left. */
  release(): void {
    const { written, briefing } = this;
    this.written = undefined;
    if (written && written.inputsEnd < WORTH_PASSING_ON) remove(this.path);
    if (!written || written.inputsEnd < WORTH_PASSING_ON) return;
    const alike = spares.get(briefing.inputs) ?? new Set();
    spares.set(briefing.inputs, alike.add(written));
    setTimeout(() => alike.delete(written) && remove(written.path), SPARE_MS).unref();
  }

  private *fill(): Pausable {
    const { inputs, ...rest } = this.briefing;
    let inputsEnd = this.takeSpare();
    const file = openSync(withFolder(this.path), inputsEnd === 0 ? "wx" : "a", 0o400);
    try {
      let text = "";
      if (inputsEnd > 0) {
        fchmodSync(file, 0o400);
        ftruncateSync(file, inputsEnd);
      } else {
        text = '{"inputs":[';
        for (const [index, input] of inputs.entries()) {
          text += `${index > 0 ? "," : ""}${JSON.stringify(input)}`;
          if (text.length < WORTH_PASSING_ON) continue;
          writeFileSync(file, text);
          [inputsEnd, text] = [inputsEnd + Buffer.byteLength(text), ""];
          yield;
        }
        inputsEnd += Buffer.byteLength(text);
      }
      writeFileSync(file, `${text}],${JSON.stringify(rest).slice(1)}`);
    } finally {
      closeSync(file);
    }
    this.written = { path: this.path, inputsEnd, stamp: inputsEnd < WORTH_PASSING_ON ? "" : stampOf(this.path) };
  }

  /** Returns where its inputs end, or 0 if there is none. One that a worker has changed, moved or linked to is not used. */
  private takeSpare(): number {
    const alike = spares.get(this.briefing.inputs) ?? new Set<Written>();
    for (const spare of alike) {
      alike.delete(spare);
      if (stampOf(spare.path) === spare.stamp) {
        renameSync(spare.path, this.path);
        chmodSync(this.path, 0o600);
        return spare.inputsEnd;
      }
      remove(spare.path);
    }
    return 0;
  }
}

function stampOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.mtimeNs, stats?.nlink].join();
}

/** A worker may have put anything in its place, which is no reason to fail its run. */
function remove(path: string): void {
  try {
    rmSync(path);
  } catch {
    // The next server clears the folder.
  }
}
