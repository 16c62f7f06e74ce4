import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand } from "../json-command";
import { collect, parseDuration } from "../options";

const templates = () => import("./templates");

export function declarePlanning(program: Command): void {
  jsonCommand(program, "draft", '"Add CSV export to the reports page"')
    .description("Have a planner write a draft swarm. Nothing of it runs until you start it.")
    .argument("<goal>", "what the swarm is for")
    .option("--profile <name>", 'the planner (default: "planner", else the board\'s, else the only agent)')
    .option("--board <name>", "the board to put it on")
    .action(withExitCode(async (goal, options) => (await import("./draft")).draft(goal, options)));

  jsonCommand(program, "new", 'research --goal "Choose a job queue" --item Redis --item Postgres')
    .description("Make a draft swarm from a template.")
    .argument("<template>", "a name from `muster templates`")
    .option("--goal <text>", "what the swarm is for")
    .option("--item <text>", "one part of the work; repeat it for each", collect)
    .option("--items <file>", "a file with one on each line, or - for standard input")
    .option("--find <text>", "for map, in place of items: what a first card is to list")
    .option("--profile <name>", "who does the cards")
    .option("--check <command>", "a named check, or a command, for the final result")
    .option("--board <name>", "the board to put it on")
    .option("--print", "print the plan, and store nothing")
    .action(async (name, options) => (await templates()).create(name, options));

  const group = program.command("templates").description("List the templates, or save a swarm as one.");
  jsonCommand(group, "list", "--json", { isDefault: true })
    .description("List the built-in and saved templates.")
    .action(async (options) => (await templates()).list(options));
  jsonCommand(group, "save", "release k7mw")
    .description("Keep a swarm's shape as a template, in place of any that has the name.")
    .argument("<name>", "the name to use it by")
    .argument("<swarm>", "its id")
    .option("--description <text>", "default: the swarm's title")
    .option("--all", "keep the cards that were cancelled, dropped or left as drafts, too")
    .option("--yes", "replace a template without asking")
    .action(async (name, swarm, options) => (await templates()).save(name, swarm, options));
  jsonCommand(group, "delete", "release")
    .description("Delete a saved template.")
    .argument("<name>", "its name")
    .action(async (name, options) => (await templates()).remove(name, options));

  jsonCommand(program, "rerun", "k7mw")
    .description("Run a swarm's plan again as a new swarm, and print the result.")
    .argument("<swarm>", "its id")
    .option("--draft", "only make the draft")
    .option("--all", "keep the cards that were cancelled, dropped or left as drafts, too")
    .option("--timeout <duration>", "stop waiting after this long, such as 90s", parseDuration)
    .option("--detach", "return at once, and leave it running")
    .action(withExitCode(async (swarm, options) => (await import("./again")).rerun(swarm, options)));
}
