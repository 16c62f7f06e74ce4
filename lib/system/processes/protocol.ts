export interface ProcessRequest<Part = string> {
  /** Goes into the environment, by which the process and all its descendants can be found. See `processId`. */
  id: string;
  /** The program and its arguments. */
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** All of its standard input, in parts. Without it, the input stays open and the output is passed on as it comes. */
  input?: Part[];
  /** Of output that is passed on, only JSON-RPC messages are wanted. */
  jsonRpc?: boolean;
  /** How many characters of its standard output to give back, half from each end. */
  most?: number;
  /** The file that its output is kept in. */
  transcript?: string;
  /** They are masked in all of its output, and so are Muster's tokens. */
  secrets?: string[];
  /** It starts bubblewrap, whose first process holds its output open until every other has gone. */
  hasInit?: boolean;
}

let processes = 0;

/** A run may have many processes at once. Each has its own id, which begins with the run's. */
export function processId(runId: string): string {
  return `${runId}_${++processes}`;
}

export function runOf(processId: string): string {
  return processId.replace(/_.*/, "");
}

export const SHELL = "/bin/sh";

export function inShell(command: string): string[] {
  return [SHELL, "-c", command];
}

export type ProcessEnd =
  | {
      kind: "exited";
      code: number | null;
      signal: string | null;
      stdout: string;
      stderr: string;
    }
  | { kind: "stopped"; stdout?: string }
  | { kind: "not_started"; error: string; missing: boolean }
  | { kind: "lost" };

/** A part of its input is null if it is the same as the last one that was sent in that place. */
export type SentRequest = ProcessRequest<string | null>;

export type ToHelper =
  | { type: "start"; request: SentRequest }
  | { type: "write"; id: string; text: string }
  | { type: "resume"; id: string }
  | { type: "stop"; id: string };

export type FromHelper =
  | { type: "started"; id: string; pid: number }
  | { type: "activity"; id: string; text: string }
  | { type: "output"; id: string; text: string; paused: boolean }
  | { type: "survived"; id: string }
  | { type: "sampled"; bytesByRun: Record<string, number> }
  | { type: "ended"; id: string; end: ProcessEnd };
