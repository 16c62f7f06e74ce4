import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { piecesOf } from "../../board/pieces";
import type { Swarm } from "../../board/swarm";
import { reshapedBy } from "../../dispatcher/follow-store";
import { fireSchedule } from "../../features/schedules/timetable";
import type { Call } from "../../operations/call";
import { isUnfinished } from "../../operations/swarm-later";
import type { Fact } from "../../scheduler/facts";
import { SecondWriter } from "../../store/second-writer";
import { homeAt } from "../../system/home";
import { jsonPieces } from "../json-pieces";
import { perform } from "../perform";
import { withInput } from "../request-input";
import {
  errorOf,
  type FromThread,
  MOST_HEAP_KEPT,
  problemOf,
  type Reply,
  type ServerCalls,
  type Task,
  type ThreadJob,
  type ThreadResult,
} from "./protocol";
import { type Ask, callInThread } from "./services";

/* The entry of a thread that performs large operations, one at a time. */

const { root, replies, bell }: { root: string; replies: MessagePort; bell: Int32Array } = workerData;
const home = homeAt(root);

const ask: Ask = (call, ...args) => {
  Atomics.store(bell, 0, 0);
  send({ call, args });
  Atomics.wait(bell, 0, 0);
  const reply: Reply = receiveMessageOnPort(replies)?.message;
  if ("problem" in reply) throw errorOf(reply.problem);
  return reply.value as Awaited<ReturnType<ServerCalls[typeof call]>>;
};

let staged: Swarm[] = [];
const writer = new SecondWriter(home.database, {
  takeTurn: () => ask("takeTurn"),
  endTurn: () => ask("endTurn"),
  hold: (swarmId) => ask("hold", swarmId),
  staged(swarms) {
    staged = swarms;
    collectGarbage();
    ask("staged", swarms);
  },
  discard(ids) {
    staged = [];
    ask("discard", ids);
  },
  committed,
});

parentPort?.on("message", async (job: ThreadJob) => {
  const work = () => resultOf(job).catch((error) => ({ problem: told(error) }));
  const result = await (job.writes ? work() : writer.read(work));
  send({ result, heapBytes: getHeapStatistics().total_heap_size }, "bytes" in result ? [result.bytes.buffer] : []);
});

async function resultOf(job: ThreadJob): Promise<ThreadResult> {
  const output = await carryOut(job.task, callInThread(job, home, writer, ask));
  if (output instanceof File) return { bytes: new Uint8Array(await output.arrayBuffer()), fileName: output.name };
  if (isUnfinished(output)) return { unfinished: output };
  return { bytes: new Uint8Array(await new Blob([...jsonPieces(output)]).arrayBuffer()) };
}

function carryOut(task: Task, call: Call): Promise<unknown> {
  if ("due" in task) return fireSchedule(task.due, call).then(() => null);
  const { name, request } = task;
  const act = (input: unknown) => perform(name, input, call);
  return "input" in request ? act(request.input) : withInput(name, request, act);
}

/** The server reads a new swarm for itself, since a copy of so much would take as long to receive. */
function committed(all: Fact[]): void {
  const prepared = new Set(staged.splice(0).map(({ id }) => id));
  const unread = reshapedBy(all);
  for (const fact of all) if (fact.kind === "swarm_added" && !prepared.has(fact.swarmId)) unread.add(fact.swarmId);
  ask("published", [...unread]);
  for (const facts of piecesOf(all.filter(({ kind }) => kind !== "swarm_added")))
    ask(
      "hear",
      facts.filter((fact) => !("swarmId" in fact && unread.has(fact.swarmId))),
      facts,
    );
}

/** The server is about to build its own graph of what was staged, and would do so beside all that reading the plan left. */
function collectGarbage(): void {
  if (getHeapStatistics().total_heap_size < MOST_HEAP_KEPT) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

function told(thrown: Error) {
  const problem = problemOf(writer.store.explain(thrown));
  if (problem.status === 500) console.error(thrown);
  return problem;
}

function send(message: FromThread, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer);
}
