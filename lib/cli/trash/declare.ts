import type { Command } from "commander";
import { TRASH_DAYS } from "../../board/trash";
import { jsonCommand } from "../json-command";

const ENTRY = "an id or a name from `muster trash`";

export function declareTrash(program: Command): void {
  jsonCommand(program, "undo", "docs")
    .description("Bring back a deleted card, phase, attachment, saved plan, schedule, template or experiment.")
    .argument("[entry]", `${ENTRY} (default: the latest)`)
    .action(async (entry, options) => (await import("./trash")).undo(entry, options));

  const group = program.command("trash").description("List what is in the trash, or erase an entry.");
  jsonCommand(group, "list", "--json", { isDefault: true })
    .description(`List what was deleted or replaced in the last ${TRASH_DAYS} days.`)
    .action(async (options) => (await import("./trash")).list(options));
  jsonCommand(group, "erase", "keys.txt")
    .description("Delete an entry of the trash for good, with its files.")
    .argument("<entry>", ENTRY)
    .action(async (entry, options) => (await import("./trash")).erase(entry, options));
}
