import type { Refusal } from "../../lib/board/refusal";
import { shorten } from "../../lib/board/words";

/** The title of the card or the swarm with this id, if the page knows it. */
export type TitleOf = (id: string) => string | undefined;

/** An id, or a command in backticks, which needs its ids. One that is part of a branch or a path is no match. */
const ID = /`[^`]*`|(?<![\w/.-])"?([b-df-hjkmnp-tvwxz][b-df-hjkmnp-tvwxz2-9]{10})"?(?![\w/-])/g;
const UNKNOWN_ID = /^There is no (\w+) with the id "[^"]*"\. Give its id, not its name\.$/;
/** The command line's way to do what the sentence has just advised. */
const CLOSING_COMMAND = /: muster [^\n]*$/gm;

/** The fields of requests, as the forms label them. */
const LABELS = new Map(
  Object.entries({
    after: "Waits for",
    attempts: "Attempts",
    bestOf: "Best of",
    check: "Check",
    copy: "Copy",
    cwd: "Directory",
    dailyBudget: "Daily budget",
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
    timeZone: "Time zone",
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
export function inPlainWords(refusal: Refusal, titleOf: TitleOf): void {
  const { code, faults } = refusal;
  if (faults.some(({ line }) => line !== undefined)) return;
  const reword = (message: string) => withTitles(code === "bad_input" ? withLabels(message) : message, titleOf);
  for (const fault of faults) fault.message = reword(fault.message);
  refusal.message = faults.length > 0 ? faults.map(({ message }) => message).join("\n") : reword(refusal.message);
}

function withTitles(message: string, titleOf: TitleOf): string {
  return message
    .replace(UNKNOWN_ID, "This $1 no longer exists.")
    .replace(CLOSING_COMMAND, ".")
    .replace(ID, (whole, id?: string) => {
      const title = id && titleOf(id);
      return title ? `“${shorten(title, 60)}”` : whole;
    });
}

/** After a noun such as "card", a quoted word is a name that someone chose. */
function withLabels(message: string): string {
  return message
    .replace(/(?:an? )?"run" command/g, "a command")
    .replace(/(?<!(?:card|phase|profile|swarm|board|check|key|named|mean) )"(\w+)"/gi, (whole, field: string) => {
      const label = LABELS.get(field);
      return label ? `“${label}”` : whole;
    });
}
