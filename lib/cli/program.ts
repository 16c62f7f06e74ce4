import { Command } from "commander";
import { version } from "../../package.json";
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
import { declareExport } from "./exporting/declare";
import { declareFleet } from "./fleet/declare";
import { declareForecast } from "./forecast/declare";
import { declareHelp } from "./help/declare";
import { declareImport } from "./importing/declare";
import { declareInspection } from "./inspect/declare";
import { declareMessages } from "./messages/declare";
import { declarePlanning } from "./planning/declare";
import { declareReport } from "./report/declare";
import { declareRun } from "./run/declare";
import { declareTokens } from "./tokens/declare";
import { declareTrash } from "./trash/declare";
import { pointToHelp } from "./typos";
import { declareUpkeep } from "./upkeep/declare";

/* Each command is loaded only when it is used, so that a call to a live server does not pay for starting one. */

const GROUPS = {
  "Set up": [declareSetup, declareBoards, declareTokens],
  Plan: [declarePlanning, declareForecast, declareImport, declareEditing, declareTrash, declareCompare],
  Run: [declareRun, declareCards],
  Watch: [declareInspection, declareReport, declareCost, declareExport],
  "Review and merge": [declareChanges],
  Control: [declareControl],
  "Help an agent": [declareAgents],
  "Talk between cards": [declareMessages],
  Automate: [declareAutomation],
  "Use more machines": [declareFleet],
  "Back up and tidy": [declareUpkeep],
};

export const GROUP_NAMES = Object.keys(GROUPS);

export function createProgram(): Command {
  const program = new Command("muster")
    .description("A Kanban board that runs swarms of AI agents.")
    .version(version)
    .helpOption("-h, --help", "print this help; `muster help COMMAND` says more")
    .showSuggestionAfterError()
    .exitOverride();

  for (const [heading, declarations] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const declare of declarations) declare(program);
  }
  declareHelp(program, GROUP_NAMES);
  pointToHelp(program);
  return program;
}
