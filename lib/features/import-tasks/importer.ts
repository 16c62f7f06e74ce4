import type { Handoff } from "../../board/handoff";
import { SIZES } from "../../board/limits";
import type { Plan, PlannedCard, PlannedPhase } from "../../board/plan";
import { Refusal } from "../../board/refusal";
import type { ColumnRole } from "../../board/table-columns";

/** One format. To add another, write one of these and list it in `formats/index.ts`. */
export interface Importer {
  /** What `--format` takes. */
  name: string;
  label: string;
  /** What the reference says of the format, one fact to an item. */
  details: string[];
  recognises(file: ImportFile): boolean;
  /** Throws a refusal if nothing can be made of the file. It need not mend anything: `assemble` does. */
  read(file: ImportFile, choices: ReadChoices): Reading;
}

export interface ImportFile {
  name: string;
  bytes: Uint8Array;
  /** With "\n" between its lines. Empty for a database. */
  text: string;
}

export interface TableChoices {
  headerLine?: number;
  /** By a column's name, or by its number from 1. */
  columns?: Record<string, ColumnRole>;
}

export interface ReadChoices extends TableChoices {
  tag?: string;
  allowCommands?: boolean;
  /** The names of the config's checks, which are not commands. */
  checks: string[];
}

/** What a file says, faults and all. */
export interface Reading {
  settings?: Omit<Plan, "phases" | "cards">;
  /** In order. One that only a task names comes after these. */
  phases?: (Omit<PlannedPhase, "cards"> & { name: string })[];
  /** The names of those that stay even if they have no tasks. */
  keptEmpty?: string[];
  tasks: Task[];
  warnings: string[];
  /** For a file that holds several lists: all their names, and the one that was read. */
  tags?: string[];
  tag?: string;
}

export interface Task extends Past {
  /** Its id in the file. Without one, a key is made from its title. */
  id?: string;
  title: string;
  prompt?: string;
  phase?: string;
  /** The file's own word for how far it has got. */
  status?: string;
  assignee?: string;
  /** What the file says that it waits for: ids, titles, or the tasks themselves. */
  after: (string | Task)[];
  /** What it waits for only by its place in the file. In a cycle, these give way first. */
  follows?: Task[];
  /** What it is a part of. A whole comes after its parts, and what holds up the whole holds up each part. */
  parent?: string | Task;
  terms?: Omit<PlannedCard, "key" | "title" | "prompt" | "profile" | "after" | "status">;
}

/** What a plan has no place for, and a card on the board has. */
export interface Past {
  comments?: { author: string; text: string; at: number }[];
  handoff?: Handoff;
}

/** Call it as soon as a count is known, so that too much is refused before it is worked on. */
export function refuseIfOver(amount: number, noun: keyof typeof MOST): void {
  if (amount <= MOST[noun]) return;
  const limit = MOST[noun].toLocaleString("en");
  throw new Refusal("too_large", `The file has more than ${limit} ${noun}, which is the limit. Split it into several.`);
}

const MOST = { tasks: SIZES.cardsPerSwarm, phases: SIZES.phasesPerSwarm, dependencies: SIZES.importedDependencies };
