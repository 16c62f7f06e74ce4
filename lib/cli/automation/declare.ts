import { type Command, InvalidArgumentError, Option } from "commander";
import { MISSED_RULES, OVERLAP_RULES } from "../../board/schedule";
import { DELIVERY_STATES } from "../../board/webhook";
import { withExitCode } from "../exit";
import { commandWithExample, jsonCommand } from "../json-command";
import { parseDuration, parseLimit } from "../options";

const plans = () => import("./plans");
const schedules = () => import("./schedules");
const webhooks = () => import("./webhooks");

export function declareAutomation(program: Command): void {
  declareStart(program);
  declarePlans(group(program, "plans", "Save plans, to start them by name."));
  declareSchedules(group(program, "schedules", "Start saved plans at set times."));
  declareWebhooks(group(program, "webhooks", "List and test the webhooks, and see what they have sent."));
}

/** One verb starts whatever waits to be started. */
function declareStart(program: Command): void {
  jsonCommand(program, "start", ["k7mw", "audit --input branch=main --input depth=3"])
    .helpGroup("Run")
    .argument("<name>", "a draft swarm or card, or the name of a saved plan")
    .summary("Start the draft. You can leave it running overnight.")
    .description("Start a draft swarm or card. Given a saved plan, run it and print the result.")
    .addOption(inputOption())
    .option("--timeout <duration>", "wait for the result, but no longer than this, such as 90s", parseDuration)
    .option("--detach", "do not wait for a saved plan's result")
    .action(withExitCode(async (name, options) => (await import("./start")).start(name, options)));
}

function declarePlans(parent: Command): void {
  jsonCommand(parent, "list", "--json")
    .description("List the saved plans and their inputs.")
    .action(async (options) => (await plans()).list(options));
  jsonCommand(parent, "save", "audit plans/audit.yaml")
    .description("Check a plan and save it under a name. It replaces a plan of the same name.")
    .argument("<name>", "the name to start it by")
    .argument("<plan>", "a YAML or JSON file, or - for standard input")
    .action(async (name, path, options) => (await plans()).save(name, path, options));
  named(parent, "show", "audit", "Print a saved plan as YAML that can be saved again.").action(async (name, options) =>
    (await plans()).show(name, options),
  );
  named(parent, "delete", "audit", "Delete a saved plan. Its swarms stay.").action(async (name, options) =>
    (await plans()).remove(name, options),
  );
}

function declareSchedules(parent: Command): void {
  jsonCommand(parent, "list", "--json")
    .description("List the schedules, each with its next time and its last result.")
    .action(async (options) => (await schedules()).list(options));
  const example = 'nightly --plan audit --cron "30 2 * * *" --time-zone Europe/Berlin --input branch=main';
  named(parent, "save", example, "Create a schedule, or replace the one of the same name.")
    .requiredOption("--cron <expression>", "minute, hour, day, month and weekday; or a word such as @daily")
    .option("--plan <name>", "the saved plan to start (default: the one with the schedule's name)")
    .option("--time-zone <zone>", "an IANA name, such as Europe/Berlin (default: this machine's zone)")
    .addOption(inputOption())
    .addOption(
      new Option("--overlap <rule>", "whether to start while its last swarm is still running")
        .choices(OVERLAP_RULES)
        .default("skip"),
    )
    .addOption(
      new Option("--missed <rule>", "whether to make up for times that passed while Muster was off")
        .choices(MISSED_RULES)
        .default("run"),
    )
    .action(async (name, options) => (await schedules()).save(name, options));
  named(parent, "show", "nightly", "Show when a schedule fires next, and the results of its latest firings.")
    .option("--limit <number>", "the most firings to list", parseLimit, 10)
    .action(async (name, options) => (await schedules()).show(name, options));
  named(parent, "pause", "nightly", "Stop a schedule from firing until you resume it.").action(async (name, options) =>
    (await schedules()).pause(name, options),
  );
  named(parent, "resume", "nightly", "Let a paused schedule fire again, from its next time on.").action(
    async (name, options) => (await schedules()).resume(name, options),
  );
  named(parent, "delete", "nightly", "Delete a schedule. Its swarms stay.").action(async (name, options) =>
    (await schedules()).remove(name, options),
  );
}

function declareWebhooks(parent: Command): void {
  jsonCommand(parent, "list", "--json")
    .description("List the webhooks, with any problem in their set-up.")
    .action(async (options) => (await webhooks()).list(options));
  named(parent, "test", "team", "Send a test message to a webhook.").action(
    withExitCode(async (name, options) => (await webhooks()).test(name, options)),
  );
  jsonCommand(parent, "deliveries", "team --state failed")
    .description("List the messages that were sent or are waiting, newest first.")
    .argument("[name]", "list only this webhook's messages")
    .addOption(new Option("--state <state>", "list only the messages in this state").choices(DELIVERY_STATES))
    .option("--limit <number>", "the most messages to list", parseLimit, 20)
    .action(async (name, options) => (await webhooks()).deliveries(name, options));
}

function group(program: Command, name: string, description: string): Command {
  return commandWithExample(program, name, "list").description(description);
}

function named(parent: Command, verb: string, example: string, description: string): Command {
  const noun = parent.name().replace(/s$/, "");
  return jsonCommand(parent, verb, example).description(description).argument("<name>", `the ${noun}'s name`);
}

function inputOption(): Option {
  return new Option("-i, --input <name=value>", "a value for one of the plan's inputs; repeat it for more").argParser(
    addInput,
  );
}

function addInput(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as NAME=VALUE, such as branch=main.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`"${name}" is given twice. Keep one.`);
  return { ...earlier, [name]: value };
}
