import { z } from "zod";
import type { WorkflowTask } from "./sdk";

/*
 * A workflow carries the ids of some runs to a machine, and ends once they are claimed. That is one task, so it has no
 * code: the machine answers the task itself. An activity would double Temporal's work, and the board watches over a
 * claimed run anyway.
 */

export const WORKFLOW = "musterRun";

/** `COMMAND_TYPE_COMPLETE_WORKFLOW_EXECUTION` in Temporal's API. */
const COMPLETE = 4;

/** The answers to a task. The second has Temporal offer the same runs again at once, to whichever machine asks next. */
export const DELIVERED = { commands: [{ commandType: COMPLETE, completeWorkflowExecutionCommandAttributes: {} }] };
export const PASSED_ON = { forceCreateNewWorkflowTask: true };

/** All that Temporal's history ever holds. A workflow that an earlier release left has something else, and no live run. */
const inputSchema = z.array(z.string());

export function runsIn({ history }: WorkflowTask): string[] {
  const input = history?.events[0]?.workflowExecutionStartedEventAttributes?.input?.payloads[0];
  try {
    return inputSchema.parse(JSON.parse(new TextDecoder().decode(input?.data)));
  } catch {
    return [];
  }
}
