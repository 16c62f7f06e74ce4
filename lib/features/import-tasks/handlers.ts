import { dirname } from "node:path";
import { IMPORT_TOO_LARGE, SIZES } from "../../board/limits";
import { withChoice } from "../../board/place";
import type { InputOf } from "../../contract";
import { type Call, change, type Handlers } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { decode } from "../../operations/files";
import { choiceIn } from "../../operations/place-choice";
import { swarmResult } from "../../operations/swarm-view";
import { surroundingsOf } from "../../plan/check-plan";
import { importPlan, openImport, tableIn } from "./import-plan";
import { propose } from "./proposal";
import { saveProposal } from "./save";

export const importHandlers = {
  previewImport(request, call) {
    const { report, plan } = convert(request, call)();
    return { ...report, plan };
  },

  previewColumns: (request) => ({ table: tableIn(open(request), request) }),

  async importPlan(request, call) {
    const proposeNow = convert(request, call);
    // Within the change, so that a draft cannot be started between being chosen and being rewritten.
    const { report, records, trashed } = await change(call, (tx) => saveProposal(tx, proposeNow(), call.home));
    return { ...report, trashed, swarm: await swarmResult(records.swarm.id, call, { brief: true }) };
  },
} satisfies Partial<Handlers>;

/** Reads the file, and returns a function that sets the result against the board as it then is. */
function convert(request: InputOf<"importPlan">, call: Call) {
  const file = open(request);
  call.config.fresh();
  const base = request.path === undefined ? undefined : dirname(request.path);
  const context = { ...planContext(call, { draft: true }), base, choice: choiceIn(request, call) };
  // The file's assignees are matched with the profiles where it is headed.
  const destination = withChoice({ board: request.board }, context.choice);
  const { policy, project } = surroundingsOf(destination, { ...context, cwd: request.cwd });
  const place = { ...context, policy, projectProfile: project?.settings.profile };
  const imported = importPlan(file, request, place);
  return () => propose(imported, request, place, call);
}

function open({ name, content, encoding }: InputOf<"previewColumns">) {
  return openImport(name, decode(content, SIZES.importBytes, IMPORT_TOO_LARGE), encoding);
}
