import type { Config } from "../../board/config";
import type { Actor } from "../../board/event";
import type { Capacity } from "../../config/policy";
import type { OperationName } from "../../contract";
import type { toProblem } from "../../contract/problem";
import type { GuestWriter } from "../../dispatcher/guest-writer";
import type { Dispatch } from "../../operations/call";
import type { RawRequest } from "../request-input";

/** One operation, with as much of the server as it needs and as can be copied. */
export interface ThreadJob {
  name: OperationName;
  request: RawRequest | { input: unknown };
  writes: boolean;
  actor: Actor;
  config: { current: Config; warnings: string[]; faults: string[] };
  capacity: Capacity;
  env: NodeJS.ProcessEnv;
}

/** What the thread may ask of the server. It waits for each answer. */
export interface ServerCalls
  extends Pick<GuestWriter, "takeTurn" | "endTurn" | "staged" | "published" | "hear" | "discard"> {
  now(): number;
  ledgerOf: Dispatch["supervisor"]["ledgerOf"];
  missingSdk: Dispatch["fleet"]["missingSdk"];
  rehearse(...args: Rehearsal): ReturnType<Dispatch["checks"]["rehearse"]>;
  discardThoseOf: Dispatch["checkouts"]["discardThoseOf"];
}

type Rehearsal = Parameters<Dispatch["checks"]["rehearse"]> extends [...infer Args, AbortSignal] ? Args : never;

export type Problem = ReturnType<typeof toProblem>;

export type ThreadResult =
  /** JSON, or else the content of a file with this name. */
  | { bytes: Uint8Array<ArrayBuffer>; fileName?: string }
  /** It has a swarm that the server is to show. */
  | { unfinished: object }
  | { problem: Problem };

export type FromThread = { call: keyof ServerCalls; args: unknown[] } | { result: ThreadResult; heapBytes: number };

export type Reply = { value: unknown } | { problem: Problem };
