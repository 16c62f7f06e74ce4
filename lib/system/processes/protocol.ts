export interface ProcessRequest {
  /** Goes into the environment as MUSTER_RUN, by which the process and all its descendants can be found. */
  id: string;
  command: string;
  cwd: string;
  env: Record<string, string>;
  input: string;
  transcript: string;
}

export type ProcessEnd =
  | {
      kind: "exited";
      code: number | null;
      signal: string | null;
      stdout: string;
      stderr: string;
    }
  | { kind: "stopped" }
  | { kind: "not_started"; error: string }
  | { kind: "lost" };

export type ToHelper = { type: "start"; request: ProcessRequest } | { type: "stop"; id: string };

export type FromHelper =
  | { type: "started"; id: string; pid: number }
  | { type: "activity"; id: string; text: string }
  | { type: "ended"; id: string; end: ProcessEnd };
