import { noSuch } from "../../board/words";
import type { Job } from "../runner";
import type { Tool, ToolResult } from "../tool";
import { UNREADABLE } from "./answer";
import { callsIn, type ToolCall, type Turn } from "./conversation";
import type { Outputs } from "./outputs";

/**
 * Runs a turn's calls and fills in its results. They run together, except that an exclusive one waits for those before
 * it, and those after it wait for it.
 */
export async function runCalls(turn: Turn, tools: Tool[], job: Job, outputs: Outputs): Promise<void> {
  let together: Promise<void>[] = [];
  for (const call of callsIn(turn)) {
    const tool = tools.find(({ name }) => name === call.toolName);
    if (tool?.exclusive) await Promise.all(together);
    if (job.signal.aborted || job.board.outcome) break;
    together.push(run(call, tool));
    if (!tool?.exclusive) continue;
    await Promise.all(together);
    together = [];
  }
  await Promise.all(together);

  async function run(call: ToolCall, tool: Tool | undefined): Promise<void> {
    const id = call.toolCallId;
    const title = (await tool?.describe(call.input)) ?? call.toolName;
    const input = JSON.stringify(call.input, null, 2);
    job.transcript.add("tool", title, { id, status: "running", input, output: "" });
    const result = await resultOf(call, tool).catch((): ToolResult => ({ text: "Stopped.", failed: true }));
    job.transcript.add("tool", title, { id, status: result.failed ? "failed" : "done", input, output: result.text });
    if (!job.signal.aborted) turn.results[id] = { ...result, text: await outputs.fit(id, result.text) };
  }

  async function resultOf({ toolName, input }: ToolCall, tool: Tool | undefined): Promise<ToolResult> {
    if (!tool)
      return {
        text: noSuch(
          "tool",
          toolName,
          tools.map(({ name }) => name),
        ),
        failed: true,
      };
    if (Object.hasOwn(Object(input), UNREADABLE)) {
      return { text: "The input was not a whole JSON object. If it was cut off, send less at a time.", failed: true };
    }
    const objection = objectionToConcluding(toolName, turn);
    if (objection && tool.accepts?.(input))
      return { text: `Not recorded, because ${objection}. Read the results first.`, failed: true };
    const call = () => tool.call(input, job.signal);
    return job.board.tools.includes(tool) ? call() : job.withToolSlot(call);
  }
}

/** A model that concludes in the same breath as other calls has not seen what came of them. */
function objectionToConcluding(toolName: string, { results }: Turn): string | undefined {
  const earlier = Object.values(results);
  if (toolName === "complete" && earlier.some(({ failed }) => failed)) return "a call before it failed";
  return toolName === "fail" && earlier.length > 0 ? "it came together with other calls" : undefined;
}
