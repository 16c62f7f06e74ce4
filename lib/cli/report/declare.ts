import { type Command, Option } from "commander";
import { jsonCommand, SUBJECT } from "../json-command";

export function declareReport(program: Command): void {
  jsonCommand(program, "report", "k7mw --markdown > report.md")
    .description("Report on a swarm: its outcome, and where its time and money went.")
    .argument("[swarm]", `${SUBJECT}; without it, the latest swarm`)
    .addOption(new Option("--markdown", "print it as Markdown, to share").conflicts("json"))
    .action(async (swarm, options) => (await import("./report")).report(swarm, options));
}
