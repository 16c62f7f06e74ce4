import { type Command, Option } from "commander";
import { TOKEN_ROLES } from "../../board/token";
import { commandWithExample, jsonCommand } from "../json-command";
import { parseTokens, parseUsd } from "../options";

const EXAMPLES = ["--role agent --name nightly --profile researcher --daily-usd 5", "--role reviewer --link"];

export function declareTokens(program: Command): void {
  const token = commandWithExample(program, "token", EXAMPLES)
    .description("Create, list and revoke tokens and sign-in links.")
    .addHelpText("after", "\nWithout a command, it creates a token: see `muster token create --help`.");

  commandWithExample(token, "create", "--role agent --name nightly --board ops --daily-usd 5", { isDefault: true })
    .description("Create a token, and print it. It cannot be shown again.")
    .addOption(new Option("--role <role>", "what it may do").choices(TOKEN_ROLES).makeOptionMandatory())
    .option("--name <name>", "its name in events (default: its role and a few letters)")
    .option("--board <names...>", "the only boards that it sees and uses")
    .option("--profile <names...>", "the only profiles that it sees and uses")
    .option("--daily-tokens <number>", "the most uncached tokens that its swarms may spend in a day", parseTokens)
    .option("--daily-usd <amount>", "the most US dollars that its swarms may spend in a day", parseUsd)
    .option("--link", "print a single-use link that signs a browser in")
    .option("--json", "print the result as JSON")
    .action(async (options) => (await import("./create")).create(options));

  jsonCommand(token, "list", "--json")
    .description("List the tokens, without their secrets.")
    .action(async (options) => (await import("./list")).list(options));

  jsonCommand(token, "revoke", "nightly")
    .description("Revoke a token or a link. Its swarms carry on.")
    .argument("<name>", "the token's name")
    .action(async (name, options) => (await import("./revoke")).revoke(name, options));
}
