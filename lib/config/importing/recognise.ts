export type ProfileFormat = "subagent" | "hermes";

/** The front matter and the body of a Markdown file whose line endings are LF. */
export const FRONT_MATTER = /^\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)(.*)/s;

const atTop = (keys: string) => new RegExp(`^(?:\\{|[ \\t]{0,4}(?="))?["']?(?:${keys})["']?[ \\t]*:`, "im");

const HERMES = atTop("model|fallback[_-]?(?:providers|model)|agent[_-]?profiles|custom[_-]?providers|delegation");
const PLAN = atTop("cards|phases|tasks|variants");

/** Loads nothing else, so that a command can ask before it knows which importer it needs. */
export function formatOf(written: string): ProfileFormat | undefined {
  const text = plainLines(written);
  const front = FRONT_MATTER.exec(text)?.[1] ?? "";
  if (atTop("name").test(front) && atTop("description|tools|model").test(front)) return "subagent";
  const isChecklist = /^[ \t]*[-*] \[[ xX]\] /m.test(text) && !atTop("agent[_-]?profiles|delegation").test(text);
  return HERMES.test(text) && !PLAN.test(text) && !isChecklist ? "hermes" : undefined;
}

export function plainLines(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
