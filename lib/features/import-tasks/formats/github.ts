import { webAddress } from "../../../board/fields";
import { parseJson } from "../../../config/document/json";
import { type Importer, type Reading, refuseIfOver, type Task } from "../importer";
import { fieldsOf, itemsOf, jsonOpening, textOf, wholeOf, wordOf } from "../values";

type Fields = Record<string, unknown>;

/** What `gh issue list --json` or `gh api` prints, or that list under `issues` with a `title` beside it. */
export const githubIssues: Importer = {
  name: "github",
  label: "GitHub issues",
  details: [
    "The file is what `gh issue list --json number,title,body,url` prints. Importing it needs no token.",
    "An issue's number becomes the card's key, its body the prompt, and its address the `url`.",
    '"Blocked by" becomes `after`. An issue\'s card comes after the cards of its sub-issues.',
  ],
  recognises({ text }) {
    const first = /^[[{]/.test(jsonOpening(text)) ? fieldsOf(contentOf(text).issues[0]) : {};
    return typeof first.number === "number" && "title" in first;
  },

  read({ text }) {
    const { title, issues } = contentOf(text);
    return { ...readIssues(issues), ...(title && { settings: { title } }) };
  },
};

function contentOf(text: string): { title: string; issues: unknown[] } {
  const value = parseJson(text);
  const { title, issues } = fieldsOf(Array.isArray(value) || !fieldsOf(value).issues ? { issues: value } : value);
  return { title: textOf(title), issues: itemsOf(issues) };
}

/** Anyone may have written an issue, so its text is only ever a title and a prompt. Its assignee names no profile. */
export function readIssues(written: unknown[]): Reading {
  refuseIfOver(written.length, "tasks");
  const issues = written.map(fieldsOf).filter((issue) => !issue.pullrequest && wholeOf(issue.number) !== undefined);
  issues.sort((a, b) => Number(a.number) - Number(b.number));
  const numbers = new Set(issues.map(({ number }) => textOf(number)));
  const urls = new Set(issues.map(urlOf));
  // An issue of another repository may have the number of one here.
  const nameOf = (link: Fields) => {
    const isElsewhere = urlOf(link) !== undefined && !urls.has(undefined) && !urls.has(urlOf(link));
    return isElsewhere ? String(urlOf(link)) : textOf(link.number);
  };
  const linked = (links: unknown) =>
    itemsOf(fieldsOf(links).nodes ?? links)
      .map(fieldsOf)
      .filter((link) => link.number !== undefined && wordOf(link.state) !== "closed")
      .map(nameOf);
  const wholes = new Map(
    issues.flatMap((whole) => linked(whole.subissues).map((part) => [part, textOf(whole.number)])),
  );

  const tasks = issues.map((issue): Task => {
    const id = textOf(issue.number);
    const isAbandoned = ["not_planned", "duplicate"].includes(wordOf(issue.statereason));
    return {
      id,
      title: textOf(issue.title),
      prompt: textOf(issue.body),
      status: isAbandoned ? "cancelled" : textOf(issue.state),
      after: linked(issue.blockedby),
      parent: wholes.get(id) ?? linked(issue.parent).find((number) => numbers.has(number)),
      terms: { url: urlOf(issue) },
    };
  });
  const lacksBodies = issues.length > 0 && issues.every((issue) => !("body" in issue));
  const advice = "The issues have no text but their titles. Ask gh for it: gh issue list --json number,title,body,url";
  return {
    phases: [{ name: "Issues" }],
    tasks: tasks.map((task) => ({ ...task, phase: "Issues" })),
    warnings: lacksBodies ? [advice] : [],
  };
}

function urlOf({ htmlurl, url }: Fields): string | undefined {
  return webAddress.safeParse(htmlurl ?? url).data;
}
