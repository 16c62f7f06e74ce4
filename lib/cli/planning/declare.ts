import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand, SWARM } from "../json-command";
import { collect, parseDuration } from "../options";

const templates = () => import("./templates");

export function declarePlanning(program: Command): void {
  jsonCommand(program, "draft", '"Add CSV export to the reports page"')
    .summary("Give a goal, and have an agent plan it as a draft swarm of cards.")
    .description("Have an agent plan a goal as a draft swarm. None of its cards runs until you start it.")
    .argument("<goal>", "what the swarm is for")
    .option(
      "--profile <name>",
      'the profile that plans (default: the one named "planner", else the board\'s, else the only agent)',
    )
    .option("--board <name>", "the board to put it on")
    .action(withExitCode(async (goal, options) => (await import("./draft")).draft(goal, options)));

  jsonCommand(program, "new", 'research --goal "Choose a job queue" --item Redis --item Postgres')
    .description("Make a draft swarm from a template.")
    .argument("<template>", "a name from `muster templates`")
    .option("--goal <text>", "what the swarm is for")
    .option("--item <text>", "one part of the work; repeat it for each", collect)
    .option("--items <file>", "a file with one item on each line, or - for standard input")
    .option("--find <text>", "with the map template, have a first card find the items that this describes")
    .option("--profile <name>", "the profile that does the cards")
    .option("--check <command>", "a named check, or a command, for the final result")
    .option("--board <name>", "the board to put it on")
    .option("--print", "print the plan, and store nothing")
    .action(async (name, options) => (await templates()).create(name, options));

  const group = program.command("templates").description("List the templates, or save a swarm as one.");
  jsonCommand(group, "list", "--json", { isDefault: true })
    .description("List the built-in and saved templates.")
    .action(async (options) => (await templates()).list(options));
  jsonCommand(group, "save", "release k7mw")
    .description("Save a swarm's plan as a template. It replaces a template of the same name.")
    .argument("<name>", "the name to use it by")
    .argument("<swarm>", SWARM)
    .option("--description <text>", "what the template is for (default: the swarm's title)")
    .option("--all", "also keep the cards that were cancelled, dropped or left as drafts")
    .option("--yes", "replace a template without asking")
    .action(async (name, swarm, options) => (await templates()).save(name, swarm, options));
  jsonCommand(group, "delete", "release")
    .description("Delete a saved template.")
    .argument("<name>", "the template's name")
    .action(async (name, options) => (await templates()).remove(name, options));

  jsonCommand(program, "rerun", "k7mw")
    .description("Run a swarm's plan again as a new swarm, and print the result.")
    .argument("<swarm>", SWARM)
    .option("--draft", "make a draft, and do not start it")
    .option("--all", "also keep the cards that were cancelled, dropped or left as drafts")
    .option("--timeout <duration>", "stop waiting after this long, such as 90s", parseDuration)
    .option("--detach", "leave the swarm running, and wait only for its rehearsal")
    .action(withExitCode(async (swarm, options) => (await import("./again")).rerun(swarm, options)));
}
