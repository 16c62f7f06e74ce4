import type { Command, Help } from "commander";

/** What a newcomer needs, in the order of the path from a repository to a pull request. Each has a `summary`. */
const FIRST = ["init", "serve", "draft", "start", "report", "needs", "diff", "approve", "merge", "pr"];

const MORE = [
  "`muster COMMAND --help` lists a command's options, and `muster help COMMAND` explains it in full.",
  "`muster --version` prints the version.",
];

export function firstCommands(program: Command): Command[] {
  return FIRST.flatMap((name) => program.commands.filter((command) => command.name() === name));
}

/** The text of `muster --help`. */
export function overviewOf(program: Command, groups: string[], help: Help): string {
  const others = help.visibleCommands(program).filter((command) => !FIRST.includes(command.name()));
  const namesIn = (group: string) => others.flatMap((each) => (each.helpGroup() === group ? each.name() : []));
  const columns = (rows: [string, string][]) => {
    const width = Math.max(...rows.map(([term]) => term.length));
    return rows.map(([term, text]) => help.formatItem(term, width, text, help));
  };
  return [
    "Usage: muster <command> [options]\n",
    `${program.description()}\n`,
    "Start here, in your repository:",
    ...columns(firstCommands(program).map((command) => [command.name(), command.summary()])),
    "\nMore commands:",
    ...columns(groups.map((group) => [group, namesIn(group).join(", ")])),
    `\n${help.boxWrap(MORE.join(" "), help.helpWidth ?? 80)}\n`,
  ].join("\n");
}
