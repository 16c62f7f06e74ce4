import type { Argument, Command, Option } from "commander";
import { milliseconds } from "../../lib/board/prose";
import { capitalize, list as inWords } from "../../lib/board/words";
import { EXIT } from "../../lib/cli/exit";
import { detailsOf } from "../../lib/cli/help/details";
import { firstCommands } from "../../lib/cli/help/overview";
import { examplesOf, pathOf } from "../../lib/cli/json-command";
import { createProgram, GROUP_NAMES } from "../../lib/cli/program";
import { SHORTEST_PREFIX } from "../../lib/operations/ids";
import { LINGER_MS } from "../../lib/server/host";
import { homeAt } from "../../lib/system/home";
import { HOME_CONTENTS } from "../../lib/system/home-contents";
import { type Block, code, fenced, heading, linkTo, table } from "./markdown";
import type { Page } from "./page";
import { COMMANDS, commandsUnder, linked, passages } from "./prose";

export const commandsPage: Page = {
  file: COMMANDS,
  title: "Commands",
  source: "the declarations in lib/cli and the details in lib/cli/help",
  body() {
    const program = createProgram();
    const all = commandsUnder(program);
    const groups = GROUP_NAMES.map((name) => ({ name, commands: all.filter((each) => groupOf(each) === name) }));
    const contents = groups.map(({ name, commands }) => [
      linkTo(name),
      commands.flatMap((each) => (each.parent === program ? linkToCommand(each) : [])).join(", "),
    ]);
    return [
      "`muster help COMMAND` prints the same text in a terminal. These commands take you from a repository to a pull request:",
      table(
        ["Command", "What it does"],
        firstCommands(program).map((each) => [linkToCommand(each), each.summary()]),
      ),
      `The rules that hold for them all are under ${linkTo("Conventions")}, and the files are under ${linkTo("The home")}.`,
      table(["Group", "Commands"], contents),
      conventions(all),
      groups.map(({ name, commands }) => [heading(2, name), commands.map(section)]),
      home(),
    ];
  },
};

const groupOf = (command: Command): string => (command.parent?.parent ? groupOf(command.parent) : command.helpGroup());
const linkToCommand = (command: Command) => linkTo(pathOf(command), code(command.name()));
const isJson = ({ long }: Option) => long === "--json";

function conventions(all: Command[]): Block {
  const plain = all.filter(({ commands, options }) => commands.length === 0 && !options.some(isJson));
  return [
    heading(2, "Conventions"),
    heading(3, "Names"),
    `You can shorten an id to its first ${SHORTEST_PREFIX} or more characters, and name a card by its key. If several cards have that key, Muster takes the one that has not ended, or else the one that failed or is flagged. If that still leaves several, it shows you their ids. Where a command needs a swarm, a card stands for its swarm.`,
    heading(3, "Output"),
    `Results go to standard output, and progress and errors go to standard error. With \`--json\`, a command prints one JSON document and nothing else there. Every command takes \`--json\` except ${inWords(plain.map(linkToCommand), plain.length)}.`,
    heading(3, "Exit codes"),
    "A command that uses these differently has a table of its own.",
    table(
      ["Code", "Meaning"],
      [
        [`${EXIT.done}`, "It did what you asked."],
        [`${EXIT.failed}`, "The work failed or was cancelled."],
        [
          `${EXIT.badInput}`,
          "The command was refused, or could not reach Muster. The message gives the cause and the fix.",
        ],
        [`${EXIT.unfinished}`, "The work is unfinished: it needs a person, or the wait ran out."],
      ],
    ),
    heading(3, "The background host"),
    passages(
      [
        `A command uses the home's server if one is running. Otherwise it starts a background host, which is a server on a free port that runs only the swarms which its clients have made, changed or waited for. Several commands share one host and its limits. It exits about ${milliseconds(LINGER_MS)} after the last of those swarms stops running.`,
        "Workers get their environment from the server or the host, and so from whichever command started it. To change `PATH` or a key, let the host exit, or restart `muster serve`. [Environment](environment.md) lists the variables that choose another home, server or token.",
      ],
      COMMANDS,
    ),
  ];
}

function section(command: Command): Block {
  const path = pathOf(command);
  const title = heading(3, path);
  const own = command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => command.commands.includes(each));
  if (own.length > 0)
    return [
      title,
      `${command.description()} Its commands are ${inWords(own.map(linkToCommand), own.length)}.${defaultOf(command)}`,
    ];

  const options = command.options.filter((option) => !option.hidden && !isJson(option));
  const usage = [path, ...command.registeredArguments.map(placeholderOf), ...(options.length > 0 ? ["[options]"] : [])];
  const aliases = command.aliases().map((alias) => ` \`muster ${alias}\` is another name for it.`);
  const rows = [
    ...command.registeredArguments.map((each) => [code(placeholderOf(each)), sentence(each.description)]),
    ...options.map((each) => [code(each.flags), meaningOf(each)]),
  ];
  return [
    title,
    linked(command.description(), COMMANDS) + aliases.join(""),
    usage.length > 1 && `Usage: ${code(usage.join(" "))}`,
    table(["Argument or option", "Meaning"], rows),
    fenced("sh", examplesOf(command).join("\n")),
    passages(detailsOf(command), COMMANDS),
  ];
}

/** Commander has no public way to read a group's default command. */
function defaultOf(group: Command): string {
  const name: unknown = Reflect.get(group, "_defaultCommandName");
  return name ? ` With none, it runs \`${name}\`.` : "";
}

function placeholderOf(argument: Argument): string {
  const name = `${argument.name()}${argument.variadic ? "..." : ""}`;
  return argument.required ? `<${name}>` : `[${name}]`;
}

function meaningOf({ description, argChoices, defaultValue, presetArg, mandatory, helpGroupHeading }: Option): string {
  return [
    helpGroupHeading ? `${linked(`${helpGroupHeading} ${description}`, COMMANDS)}.` : sentence(description),
    mandatory && "Required.",
    argChoices && `One of ${argChoices.map(code).join(", ")}.`,
    defaultValue !== undefined && `Default: ${code(String(defaultValue))}.`,
    presetArg !== undefined && `With no value, it is ${code(String(presetArg))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function sentence(help: string): string {
  return `${linked(capitalize(help), COMMANDS)}.`.replace(/ \(default: (.+)\)\.$/, ". Default: $1.");
}

function home(): Block {
  const places = homeAt("/");
  const rows = Object.entries(HOME_CONTENTS).map(([name, holds]) => {
    const place = places[name as keyof typeof HOME_CONTENTS];
    return [code((typeof place === "string" ? place : place("ID")).slice(1)), linked(holds, COMMANDS)];
  });
  return [
    heading(2, "The home"),
    "Muster keeps everything in one folder, which is `~/.muster` unless `MUSTER_HOME` names another.",
    table(["Path", "What it holds"], rows),
  ];
}
