import {
  chmodSync,
  closeSync,
  fchmodSync,
  ftruncateSync,
  lstatSync,
  openSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { type Briefing, type SharedInputs, sharedAt } from "../board/briefing";
import type { Pausable } from "../board/pieces";
import { messageOf } from "../board/refusal";
import { withFolder } from "../system/files";
import { inSlices } from "../system/slices";

/** Below this many bytes of inputs, a file is as quick to write again as to pass on. */
const WORTH_PASSING_ON = 64 * 1024;
/** The next run begins with the commit that ends the last. */
const SPARE_MS = 1000;

interface Spare {
  path: string;
  /** Where its shared inputs end. */
  sharedEnd: number;
  stamp: string;
}

/** No process of the run has started, then. */
export class BriefingNotWritten extends Error {}

/** Files that runs are done with, by the inputs that they begin with. */
const spares = new WeakMap<SharedInputs, Set<Spare>>();

/**
 * The file that MUSTER_BRIEFING names. It is written when the run first starts a process, one input at a time, and goes
 * when the run ends. The inputs come first in it, so that the next run with the same inputs can take it over and write
 * only the rest. A wide phase thus writes its inputs once for each worker, and not once for each card.
 */
export class BriefingFile {
  private readonly shared?: SharedInputs;
  private writing?: Promise<void>;
  private stamp?: string;
  private spare?: Spare;

  constructor(
    private readonly path: string,
    private readonly briefing: Briefing,
  ) {
    this.shared = sharedAt(briefing.inputs, 0);
  }

  /** If a process that is not confined has changed the file, it is written again for the next. */
  write(): Promise<void> {
    if (this.stamp !== undefined && this.stamp !== stampOf(this.path)) {
      this.writing = this.spare = this.stamp = undefined;
      remove(this.path);
    }
    this.writing ??= inSlices(this.fill()).catch((cause) => {
      this.release();
      throw new BriefingNotWritten(messageOf(cause), { cause });
    });
    return this.writing;
  }

  /** Call it when none of the run's processes is left. */
  release(): void {
    const { shared, spare, writing } = this;
    this.writing = this.spare = this.stamp = undefined;
    if (shared && spare) {
      const alike = spares.get(shared) ?? new Set();
      spares.set(shared, alike.add(spare));
      setTimeout(() => alike.delete(spare) && remove(spare.path), SPARE_MS).unref();
    } else if (writing) remove(this.path);
  }

  private *fill(): Pausable {
    const { inputs, ...rest } = this.briefing;
    const shared = this.shared?.inputs.length ?? 0;
    let sharedEnd = this.takeSpare();
    const file = openSync(withFolder(this.path), sharedEnd > 0 ? "a" : "wx", 0o400);
    try {
      if (sharedEnd > 0) {
        fchmodSync(file, 0o400);
        ftruncateSync(file, sharedEnd);
      }
      let text = sharedEnd > 0 ? "" : '{"inputs":[';
      for (let index = sharedEnd > 0 ? shared : 0; index < inputs.length; index++) {
        text += `${index > 0 ? "," : ""}${JSON.stringify(inputs[index])}`;
        if (text.length < WORTH_PASSING_ON && index !== shared - 1) continue;
        writeFileSync(file, text);
        if (index < shared) sharedEnd += Buffer.byteLength(text);
        text = "";
        yield;
      }
      writeFileSync(file, `${text}],${JSON.stringify(rest).slice(1)}`);
    } finally {
      closeSync(file);
    }
    this.stamp = stampOf(this.path);
    if (sharedEnd >= WORTH_PASSING_ON) this.spare = { path: this.path, sharedEnd, stamp: this.stamp };
  }

  /** Returns where its shared inputs end, or 0 if there is none. One that a worker has changed, moved or linked to is not used. */
  private takeSpare(): number {
    const alike = this.shared && spares.get(this.shared);
    for (const spare of alike ?? []) {
      alike?.delete(spare);
      if (stampOf(spare.path) === spare.stamp) {
        renameSync(spare.path, this.path);
        chmodSync(this.path, 0o600);
        return spare.sharedEnd;
      }
      remove(spare.path);
    }
    return 0;
  }
}

function stampOf(path: string): string {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.ctimeNs, stats?.nlink].join();
}

/** A worker may have put anything in its place, which is no reason to fail its run. */
function remove(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // The next server clears the folder.
  }
}
