import type { Profile } from "../../../board/profile";
import { estimateTokens } from "../../../gateway/cost";

/** In tokens, what the built-in agent is told before any card, and what each of its toolsets adds. A test keeps them true. */
export const OVERHEAD: Record<string, number> = { always: 700, read: 550, write: 300, shell: 200, delegate: 700 };
/** For a short card, one page of a file and an answer. */
export const WORKING_ROOM = 2000;
/** The best-known agent programs take up to this much for their own instructions and tools. */
export const PROGRAM_CONTEXT = 16_384;

/** The smallest context, in tokens, in which a profile can do a card. `toolBytes` is the size of its MCP servers' tools. */
export function leastContext({ kind, prompt, constraints, tools }: Profile, toolBytes: number): number {
  const own = estimateTokens(Buffer.byteLength(`${prompt ?? ""}${constraints ?? ""}`) + toolBytes);
  if (kind === "acp") return own + PROGRAM_CONTEXT;
  const builtIn = Object.entries(OVERHEAD).filter(([name]) => name === "always" || tools.includes(name));
  return builtIn.reduce((total, [, tokens]) => total + tokens, own + WORKING_ROOM);
}
