import { isArchive } from "./archive/text";

export type ImportKind = "tasks" | "profiles" | "archive";

/** Finishes the sentence "The file …". */
export const KIND_WORDS: Record<ImportKind, string> = {
  tasks: "holds tasks",
  profiles: "holds profiles",
  archive: "is an archive",
};

/** The front matter and the body of a Markdown file whose line endings are LF. */
export const FRONT_MATTER = /^\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)(.*)/s;

// biome-ignore lint/suspicious/noControlCharactersInRegex: that is how a colour begins
const COLOUR = /\x1b\[[\d;]{0,40}m/g;

const atTop = (keys: string) => new RegExp(`^(?:\\{|[ \\t]{0,4}(?="))?["']?(?:${keys})["']?[ \\t]*:`, "im");

const HERMES = atTop("model|fallback[_-]?(?:providers|model)|agent[_-]?profiles|custom[_-]?providers|delegation");
const PLAN = atTop("cards|phases|tasks|variants");
/** Muster's own config also has a "delegation" key, so that key does not identify another tool's file. */
const OWN_CONFIG = /^(?:endpoints|profiles|defaults|limits):/m;
/** A table does not open with a key, although a line in one of its cells may begin with "Model:". */
const OPENS_WITH_KEY = /^(?:[ \t]*(?:(?:#|%|---|```|\/\/).*)?\n){0,5000}[ \t]*(?:\{|["']?[\w.-]+["']?[ \t]*:)/;

/** Chooses the importer for a file. The task importer recognises its own formats, so it gets every file that is left. */
export function kindOfImport(text: string): ImportKind {
  return isArchive(text) ? "archive" : profileFormatOf(text) ? "profiles" : "tasks";
}

export function profileFormatOf(written: string): "subagent" | "hermes" | undefined {
  const text = plainLines(written);
  const front = FRONT_MATTER.exec(text)?.[1] ?? "";
  if (atTop("name").test(front) && atTop("description|tools|model").test(front)) return "subagent";
  // A task's text may quote any config.
  if (atTop("id").test(front) && atTop("title").test(front)) return undefined;
  if (!HERMES.test(text) || PLAN.test(text) || !OPENS_WITH_KEY.test(text)) return undefined;
  if (OWN_CONFIG.test(text) && !atTop("model").test(text)) return undefined;
  const isChecklist = /^[ \t]*[-*] \[[ xX]\] /m.test(text) && !atTop("agent[_-]?profiles|delegation").test(text);
  return isChecklist ? undefined : "hermes";
}

/** Returns the text with LF line endings, and without the colour codes of text that was copied from a terminal. */
export function plainLines(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(COLOUR, "");
}

/** Backlog.md has a file for each task, such as "task-7 - Add-search.md", and those are imported together. */
export function isBacklogTask(path: string): boolean {
  const isSetAside = /(^|\/)(archive|drafts)\/(tasks\/)?[^/]+$/.test(path);
  return !isSetAside && /(^|\/)(?!(doc|decision|m)-)[a-z]+-\d[\d.]* - [^/]*\.md$/i.test(path);
}

/** The name of the single file that Backlog.md's task files are joined into. */
export const BACKLOG_FILE = "Backlog.md";
