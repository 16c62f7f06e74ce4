import { SIZES } from "../../board/limits";
import { firstLine, shorten } from "../../board/words";
import type { Task } from "./importer";
import type { Notices } from "./notices";
import { progressOf } from "./statuses";
import { wordOf } from "./values";

/** A task on its way to being a card. */
export interface Entry {
  task: Task;
  key: string;
  state: "open" | "done" | "gone";
  /** Its place in the file, and that of its phase among the phases. */
  index: number;
  phase: number;
  waits: Wait[];
}

export interface Wait {
  on: Entry;
  /** The file does not spell it out: it comes from order or from nesting. */
  implied: boolean;
}

/** Gives each task a key of its own, and settles whether it is still to do. */
export function entriesOf(tasks: Task[], reopen: boolean, notices: Notices): Entry[] {
  const ids = tasks.map(({ id }) => nameFrom(id ?? ""));
  const spare = spareNames(ids);
  const used = new Set<string>();
  return tasks.map((task, index) => {
    const id = ids[index] ?? "";
    const state = stateOf(task, reopen);
    const isFree = id !== "" && (state === "gone" || !used.has(id));
    const key = isFree ? id : spare(id || slugOf(task));
    if (state !== "gone") used.add(key);

    if (id && !isFree) notices.add(`The id ${id} is used again, by "${shorten(task.title, 60)}". Its key is ${key}.`);
    else if (id && id !== task.id) notices.about(key, "These ids were too long or not one line, and were cut to fit");
    const status = shorten(wordOf(task.status), 40);
    if (state === "gone") notices.about(key, `Left out, because of the status "${status}"`);
    else if (!progressOf(task.status))
      notices.about(key, `A draft has no status "${status}", so these are still to do`);
    return { task, key, state, index, phase: 0, waits: [] };
  });
}

function stateOf(task: Task, reopen: boolean): Entry["state"] {
  const progress = progressOf(task.status);
  if (progress === "gone") return "gone";
  return progress === "done" && !reopen ? "done" : "open";
}

/** Text as a key or a phase's name can hold it. */
export function nameFrom(text: string): string {
  return shorten(text.replace(/\p{Cc}+/gu, " ").trim(), SIZES.keyCharacters);
}

/** From its words and not its place, so that it stays the same when a line is added above it. */
function slugOf({ title, prompt }: Task): string {
  const words = (title || firstLine(prompt ?? "")).slice(0, 200).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["card"];
  return [...words.slice(0, 5).join("-").toLowerCase()].slice(0, 40).join("");
}

/** Returns a function that gives a name, with a number after it if it is taken. */
export function spareNames(reserved: string[], joint = "-"): (name: string) => string {
  const taken = new Set(reserved);
  const tried = new Map<string, number>();
  return (name) => {
    const stem = shorten(name, SIZES.keyCharacters - 10);
    let [spare, number] = [name, tried.get(stem) ?? 1];
    while (taken.has(spare)) spare = `${stem}${joint}${++number}`;
    tried.set(stem, number);
    taken.add(spare);
    return spare;
  };
}
