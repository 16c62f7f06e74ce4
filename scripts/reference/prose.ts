import type { Command } from "commander";
import type { Passage } from "../../lib/board/prose";
import { pathOf } from "../../lib/cli/json-command";
import { createProgram } from "../../lib/cli/program";
import { operationNames } from "../../lib/contract";
import { type Block, linkTo, list, table } from "./markdown";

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

export function prose(passages: Passage[], from = ""): Block {
  const link = (text: string) => linked(text, from);
  return passages.map((passage) => {
    if (typeof passage === "string") return link(passage);
    return Array.isArray(passage)
      ? list(passage.map(link))
      : table(
          passage.header,
          passage.rows.map((row) => row.map(link)),
        );
  });
}
