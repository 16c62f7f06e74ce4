import { type Command, Option } from "commander";
import { jsonCommand, SWARM } from "../json-command";

export function declareReport(program: Command): void {
  jsonCommand(program, "report", "k7mw --markdown > report.md")
    .summary("See how it came out, and what it cost.")
    .description("Report on a swarm: its outcome, and where its time and money went.")
    .argument("[swarm]", `${SWARM} (default: the latest swarm)`)
    .addOption(new Option("--markdown", "print it as Markdown, to share").conflicts("json"))
    .action(async (swarm, options) => (await import("./report")).report(swarm, options));
}
