import type { McpServer } from "@agentclientprotocol/sdk/unstable";
import type { Briefing } from "../board/briefing";
import type { ModelChoice } from "../config/models";
import type { ProcessEnd } from "../system/processes/protocol";
import type { Tool } from "./tool";

/**
 * The machine that an agent's run works on. The talk with the agent stays with the board, and all that touches files
 * or processes goes through here.
 */
export interface Site {
  /** The name of the machine, unless it is the board's own. */
  readonly machine: string | null;
  /** What the runs that this one carries on from did may not be in its workspace. */
  readonly mayLackFiles?: boolean;
  /** These two have the paths that the run's processes see. */
  readonly workspace: string;
  readonly briefing: Briefing;
  openToolbox(): Promise<Toolbox>;
  /** Says what is missing, as text, if the program cannot be started there. */
  prepareProgram(needs: ProgramNeeds): Promise<PreparedProgram | string>;
  /** Whether an agent program may touch all of these without a person's word. */
  areOpen(paths: string[], writes: boolean): Promise<boolean>;
}

export interface Toolbox {
  tools: Tool[];
  /** Resolves when no process of an MCP server is left. */
  close(): Promise<void>;
}

export interface ProgramNeeds {
  /** The names of the board's tools. */
  boardTools: string[];
  /** The model that its requests go to through the gateway. Absent on the user's own login. */
  choice?: Pick<ModelChoice, "api" | "model" | "settings">;
}

export interface PreparedProgram {
  /** The session mode in which it asks before it acts. */
  mode?: string;
  /** The MCP servers to give it, by whether it speaks HTTP to them. */
  servers: { withHttp: McpServer[]; withoutHttp: McpServer[] };
  run(output: (text: string) => unknown, signal: AbortSignal): Promise<ProcessEnd>;
  write(text: string): void;
}
