import type { Command } from "commander";
import { inMarkdown, type Passage } from "../../lib/board/prose";
import { pathOf } from "../../lib/cli/json-command";
import { createProgram } from "../../lib/cli/program";
import { operationNames } from "../../lib/contract";
import { linkTo, table } from "./markdown";

export const COMMANDS = "commands.md";
export const ROUTES = "routes.md";

/** Every command below this one that its help lists, each followed by its own. */
export function commandsUnder(parent: Command): Command[] {
  const visible = parent.createHelp().visibleCommands(parent);
  return visible.filter((each) => parent.commands.includes(each)).flatMap((each) => [each, ...commandsUnder(each)]);
}

const commands = new Set(commandsUnder(createProgram()).map(pathOf));
/** A name of one word, such as `claim`, is as likely to be a key or a tool. */
const routes = new Set([...operationNames, "streamEvents"].filter((name) => /[A-Z]/.test(name)));

/** Makes a link of each command, operation or heading of the reference that the text names, on the page `from`. */
export function linked(text: string, from = ""): string {
  const withPages = text.replace(/"([^"]+)" in docs\/reference\/([\w-]+\.md)/g, (_, title, page) =>
    linkTo(title, title, page),
  );
  return withPages.replace(/`([^`]+)`/g, (span, name: string) => {
    const page = commands.has(name) ? COMMANDS : routes.has(name) ? ROUTES : undefined;
    return page ? linkTo(name, span, page === from ? "" : page) : span;
  });
}

/** A description that the terminal or the server shows too, on the page `from`. */
export const passages = (all: Passage[], from = ""): string => withTablesAligned(linked(inMarkdown(all), from));

/** Markdown that is written indented in the source. The indentation is taken off. */
export function prose(pieces: TemplateStringsArray, ...values: (string | number)[]): string {
  const indent = /^\n */.exec(pieces[0] ?? "")?.[0] ?? "\n";
  const text = String.raw({ raw: pieces.map((piece) => piece.replaceAll(indent, "\n")) }, ...values);
  return withTablesAligned(text.trim());
}

function withTablesAligned(text: string): string {
  return text.replace(/^\|.*(\n\|.*)+/gm, (written) => {
    const [header = [], , ...rows] = written.split("\n").map((line) =>
      line
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll("\\|", "|")),
    );
    return table(header, rows);
  });
}
