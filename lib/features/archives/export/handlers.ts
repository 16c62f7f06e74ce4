import { stringify } from "yaml";
import { oneNamed } from "../../../board/unknown-name";
import { censorFor } from "../../../config/censor";
import { EXTENSIONS, type ExportFormat } from "../../../contract/archives";
import type { Call, Handlers } from "../../../operations/call";
import { forbid, requireBoard } from "../../../operations/rights";
import { mermaidOf } from "../../../plan/mermaid";
import { exportPlan, readRecords } from "../../../store/records";
import { writeArchive } from "./archive";
import { cardTable } from "./table";

export const exportHandlers = {
  async exportSwarm({ id, format = "json" }, call) {
    requireEveryCard(call);
    const { store } = call;
    const { board } = store.swarms.get(id);
    const writers = {
      json: () => writeArchive({ board, defaults: null }, [id], call),
      plan: () => stringify(exportPlan(id, store), { lineWidth: 0, aliasDuplicateObjects: false }),
      csv: () => censorFor(call).text(cardTable([id], call)),
      mermaid: () => mermaidOf(readRecords(id, store)),
    };
    return fileOf(id, format, await writers[format]());
  },

  async exportBoard({ name, format = "json" }, call) {
    requireBoard(name, call);
    requireEveryCard(call);
    const defaults = oneNamed("board", name, call.store.boards.all());
    const ids = call.store.archives.swarmIdsOn(name);
    if (format === "csv") return fileOf(name, format, censorFor(call).text(cardTable(ids, call)));
    return fileOf(name, format, await writeArchive({ board: name, defaults }, ids, call));
  },
} satisfies Partial<Handlers>;

function requireEveryCard({ scope }: Call): void {
  if (scope?.profiles) forbid("An export holds every card, and this token is limited to some profiles.");
}

function fileOf(name: string, format: ExportFormat, text: string): File {
  return new File([text], `${name}.${EXTENSIONS[format]}`);
}
