import type { Swarm } from "../board/swarm";
import type { InputOf } from "../contract";
import { warnOfOtherBoard } from "../plan/check-plan";
import { recordsOf, type SwarmRecords } from "../plan/records";
import type { Transaction } from "../store/transaction";
import { configWarnings } from "./begin";
import type { Begin, Call, Handler } from "./call";
import { checkRequestedPlan, planContext } from "./check-request";
import { createOnce } from "./once";
import { askedOf, choiceIn } from "./place-choice";
import { swarmResult } from "./swarm-view";

type Request = InputOf<"createSwarm">;

export const createSwarm: Handler<"createSwarm"> = async (request, call) => {
  const { idempotencyKey, plan, draft, workers, board, base, cwd } = request;
  const asked = ["createSwarm", plan, Boolean(draft), workers, board, base, cwd, ...askedOf(request)];
  const id = await createOnce(call, idempotencyKey, asked, (tx, begin) => addSwarm(tx, begin, request, call));
  return swarmResult(id, call, { wait: request.wait, brief: request.brief });
};

export function addSwarm(
  tx: Transaction,
  begin: Begin,
  request: Request,
  call: Call,
  adjust = (swarm: Swarm) => swarm,
): string {
  const asked = recordsAskedFor(request, tx, call);
  const records = { ...asked, swarm: adjust(asked.swarm) };
  if (request.draft) tx.addSwarm(records);
  else begin(records);
  return records.swarm.id;
}

function recordsAskedFor(
  { plan, draft = false, workers, board, base, cwd, ...rest }: Request,
  tx: Transaction,
  call: Call,
): SwarmRecords {
  const context = { ...planContext(call, { draft }), board, base, cwd, choice: choiceIn(rest, call) };
  const sound = checkRequestedPlan(plan, context, call);
  const records = recordsOf(sound, draft ? "draft" : "queued", tx);
  const warnings = [...warnOfOtherBoard(sound, board), ...configWarnings(call)];
  return { ...records, swarm: { ...records.swarm, workers: workers ?? records.swarm.workers, warnings } };
}
