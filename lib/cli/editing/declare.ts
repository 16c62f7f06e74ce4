import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, jsonCommand, OR_EXPERIMENT, SUBJECT, SWARM } from "../json-command";
import { collect } from "../options";

const SETTINGS = "KEY=VALUE, with the keys of a plan; repeat a key to give a list";

export function declareEditing(program: Command): void {
  jsonCommand(program, "edit", [
    'report estimate=5m check="npm test" --unset review',
    "k7mw workers=4 profile=coder",
    "k7mw --phase Build mode=sequential",
  ])
    .description("Change the settings of a card, a swarm or a phase.")
    .argument("<id>", SUBJECT)
    .argument("[settings...]", SETTINGS)
    .option("--phase <name>", "change this phase of the swarm")
    .option("--unset <key>", "put a key back to its default; may be repeated", collect)
    .action(withExitCode(async (id, settings, options) => (await import("./edit")).edit(id, settings, options)));

  jsonCommand(program, "add-phase", "k7mw Ship mode=sequential approve=true")
    .description("Add an empty phase at the end of a swarm.")
    .argument("<swarm>", SWARM)
    .argument("<name>", "the phase's name")
    .argument("[settings...]", SETTINGS)
    .action(async (swarm, name, settings, options) =>
      (await import("./edit")).addPhase(swarm, name, settings, options),
    );

  jsonCommand(program, "move", "docs Build --before tests")
    .description("Move a card that has never run to another phase, or within its own.")
    .argument("<card>", CARD)
    .argument("<phase>", "the phase's name")
    .option("--before <card>", "put it ahead of this card (default: last)")
    .action(async (card, phase, options) => (await import("./edit")).move(card, phase, options));

  jsonCommand(program, "delete", "docs")
    .description("Delete a card that has never run, an empty phase, or an experiment.")
    .argument("<id>", SUBJECT + OR_EXPERIMENT)
    .option("--phase <name>", "delete this phase of the swarm")
    .action(async (id, options) =>
      (await import("./edit")).remove(id, options).catch(async (error) => {
        if (options.phase !== undefined) throw error;
        await (await import("../compare/verbs")).onExperiment("delete", id, error, options);
      }),
    );
}
