import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../board/refusal";
import { declareAgents } from "./agents/declare";
import { declareAutomation } from "./automation/declare";
import { declareBoards } from "./boards/declare";
import { declareCards } from "./cards/declare";
import { declareChanges } from "./changes/declare";
import { declareCompare } from "./compare/declare";
import { declareControl } from "./control/declare";
import { declareCost } from "./cost/declare";
import { declareSetup } from "./declare";
import { declareEditing } from "./editing/declare";
import { EXIT } from "./exit";
import { declareExport } from "./exporting/declare";
import { declareFleet } from "./fleet/declare";
import { declareForecast } from "./forecast/declare";
import { declareImport } from "./importing/declare";
import { declareInspection } from "./inspect/declare";
import { declareMessages } from "./messages/declare";
import { declarePlanning } from "./planning/declare";
import { declareReport } from "./report/declare";
import { declareRun } from "./run/declare";
import { printable } from "./terminal";
import { declareTokens } from "./tokens/declare";
import { declareTrash } from "./trash/declare";
import { pointToHelp, refuseTypos } from "./typos";
import { declareUpkeep } from "./upkeep/declare";

/* Each command is loaded only when it is used, so that a call to a live server does not pay for starting one. */

const GROUPS = {
  "Set up:": [declareSetup, declareBoards, declareTokens],
  "Plan:": [declarePlanning, declareImport, declareEditing, declareTrash, declareForecast, declareCompare],
  "Give work:": [declareRun, declareCards],
  "Look:": [declareInspection, declareReport, declareCost, declareExport],
  "Control:": [declareControl],
  "Review and take the work:": [declareChanges],
  "Help an agent:": [declareAgents],
  "Talk in a hybrid swarm:": [declareMessages],
  "Leave unattended:": [declareAutomation],
  "Use more machines:": [declareFleet],
  "Keep it running:": [declareUpkeep],
};

const program = new Command("muster")
  .description("A Kanban board that runs swarms of AI agents.")
  .version(version)
  .showSuggestionAfterError()
  .exitOverride();

for (const [heading, declarations] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const declare of declarations) declare(program);
}
program.commandsGroup("Learn more:").helpCommand(true);
pointToHelp(program);

// A reader such as `head` may leave early, which is no reason to abandon a swarm.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  refuseTypos(program, process.argv.slice(2));
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(printable(messageOf(error)));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}
