import type { Path, Refusal } from "../../lib/board/refusal";
import { shorten } from "../../lib/board/words";
import { humanize } from "../ui/text";

/** What the page can tell of the things that a refusal names. */
export interface Names {
  /** The title of the card or the swarm with this id. */
  titleOf(id: string): string | undefined;
  /** The label that this field has in the form on screen. */
  labelOf(field: string): string | undefined;
}

/** An id, or a command in backticks, which needs its ids. One that is part of a branch or a path is no match. */
const ID =
  /`[^`]*`|(\b(?:card|swarm|phase|run) )?(?<![\w/.-])"?([b-df-hjkmnp-tvwxz][b-df-hjkmnp-tvwxz2-9]{10})"?(?![\w/-])/g;
const UNKNOWN_ID = /^There is no (\w+) with the id "[^"]*"\. Give its id, not its name\.$/;
/** The command line's way to do what the sentence has just advised. */
const CLOSING_COMMAND = /: muster [^\n]*$/gm;

/** After a noun such as "card", a quoted word is a name that someone chose. After "not", it is a value that they gave. */
const QUOTED =
  /(\ban? )?(?<!\b(?:card|phase|profile|endpoint|webhook|model|tool|input|plan|schedule|template|token|branch|swarm|board|check|key|named|mean|not) )"(\w+)"/gi;
const CAMEL_CASE = /^[a-z]+([A-Z][a-z]+)+$/;

/** The fields that sentences about other fields mention, and those whose labels are not just their names. */
const LABELS = new Map(
  Object.entries({
    after: "Waits for",
    attempts: "Attempts",
    check: "Check",
    copy: "Copy",
    cwd: "Directory",
    dir: "Directory",
    estimate: "Estimate",
    goal: "Goal",
    holdout: "Hold out",
    name: "Name",
    need: "Done cards needed",
    owns: "Owns",
    phase: "Phase",
    profile: "Profile",
    prompt: "Prompt",
    protect: "Protect",
    review: "Reviewed by",
    run: "Command",
    setup: "Setup",
    text: "Text",
    title: "Title",
    tokens: "Tokens",
    usd: "US dollars",
    workers: "Workers",
  }),
);

/**
 * The server words a refusal for those who write requests and commands. This rewords it, in place, for one who sees
 * only titles and labels. A fault with a line is about text that the person wrote, whose keys are the right words.
 */
export function inPlainWords(refusal: Refusal, names: Names): void {
  const { code, faults } = refusal;
  if (faults.some(({ line }) => line !== undefined)) return;
  const reword = (message: string, path: Path = []) =>
    withTitles(code === "bad_input" ? withLabels(message, path, names) : message, names);
  for (const fault of faults) fault.message = reword(fault.message, fault.path);
  refusal.message = faults.length > 0 ? faults.map(({ message }) => message).join("\n") : reword(refusal.message);
}

/** The ids whose titles a refusal needs. */
export function idsIn({ message }: Refusal): string[] {
  const said = message.replace(UNKNOWN_ID, "").replace(CLOSING_COMMAND, "");
  return [...new Set([...said.matchAll(ID)].flatMap(([, , id]) => id ?? []))];
}

/** An id with no title would tell a person nothing, so it is never shown. */
function withTitles(message: string, { titleOf }: Names): string {
  return message
    .replace(UNKNOWN_ID, "This $1 no longer exists.")
    .replace(CLOSING_COMMAND, ".")
    .replace(ID, (whole, noun = "", id?: string) => {
      if (!id) return whole;
      const title = titleOf(id);
      return title ? `${noun}“${shorten(title, 60)}”` : noun.trim() || "something that is no longer here";
    });
}

/** A field that nobody has listed is known by its place in the form, by the fault's own path, or by its spelling. */
function withLabels(message: string, path: Path, { labelOf }: Names): string {
  const blamed = path.findLast((step) => typeof step === "string");
  return message
    .replace(/(?:an? )?"run" command/g, "a command")
    .replace(QUOTED, (whole, article: string | undefined, field: string) => {
      const isField = field === blamed || CAMEL_CASE.test(field);
      const label = labelOf(field) ?? LABELS.get(field) ?? (isField ? humanize(field) : undefined);
      if (!label) return whole;
      return `${article ? `${article[0]}${/^[AEIOU]/.test(label) ? "n" : ""} ` : ""}“${label}”`;
    });
}
