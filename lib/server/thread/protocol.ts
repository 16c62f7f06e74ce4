import type { Config } from "../../board/config";
import type { Actor } from "../../board/event";
import { MEGABYTE } from "../../board/limits";
import { StorageFault } from "../../board/storage-fault";
import type { Capacity } from "../../config/policy";
import type { OperationName } from "../../contract";
import { fromProblem, toProblem } from "../../contract/problem";
import type { GuestWriter } from "../../dispatcher/guest-writer";
import type { Due } from "../../features/schedules/timetable";
import type { Dispatch, Services } from "../../operations/call";
import type { RawRequest } from "../request-input";

/** A thread whose heap is larger is ended after its job, since only that gives the memory back at once. */
export const MOST_HEAP_KEPT = 128 * MEGABYTE;

/** An operation, or the firing of a schedule. */
export type Task = { name: OperationName; request: RawRequest | { input: unknown } } | { due: Due };

/** One task, with as much of the server as it needs and as can be copied. */
export interface ThreadJob {
  task: Task;
  writes: boolean;
  actor: Actor;
  config: { current: Config; warnings: string[]; faults: string[] };
  capacity: Capacity;
  env: NodeJS.ProcessEnv;
}

/** What the thread may ask of the server. It waits for each answer. */
export interface ServerCalls
  extends Pick<GuestWriter, "takeTurn" | "endTurn" | "hold" | "staged" | "published" | "hear" | "discard"> {
  now(): number;
  ledgerOf: Dispatch["supervisor"]["ledgerOf"];
  missingSdk: Dispatch["fleet"]["missingSdk"];
  activityOf: Dispatch["supervisor"]["activityOf"];
  arriving: Services["gateway"]["budgets"]["arriving"];
}

/** An error, in a form that can be sent. */
export type Problem = ReturnType<typeof toProblem> & { storage?: StorageFault["kind"] };

export function problemOf(error: unknown): Problem {
  const problem = toProblem(error instanceof Error ? error : new Error(String(error)));
  return error instanceof StorageFault ? { ...problem, storage: error.kind } : problem;
}

export function errorOf(problem: Problem): Error {
  return problem.storage ? new StorageFault(problem.storage, problem.detail, undefined) : fromProblem(problem);
}

export type ThreadResult =
  /** JSON, or else the content of a file with this name. */
  | { bytes: Uint8Array<ArrayBuffer>; fileName?: string }
  /** It has a swarm that the server is to show. */
  | { unfinished: object }
  | { problem: Problem };

export type FromThread = { call: keyof ServerCalls; args: unknown[] } | { result: ThreadResult; heapBytes: number };

export type Reply = { value: unknown } | { problem: Problem };
