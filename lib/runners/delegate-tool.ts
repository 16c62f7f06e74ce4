import type { Child } from "../board/briefing";
import { delegateSchema, describeDelegate } from "../board/delegation";
import { count } from "../board/words";
import { orderOf } from "../operations/delegation/tasks";
import type { Children } from "../operations/live-job";
import { defineTool, type Tool } from "./tool";

/** `collect` waits for some children, and gives their results as text. */
export function delegateTool(children: Children, collect: (batchId: string) => Promise<string>): Tool {
  const { terms } = children;
  return defineTool({
    name: "delegate",
    description: describeDelegate(terms, "card"),
    // While it waits, the run holds no slot, so none of its other tools may be at work.
    exclusive: terms.sequential,
    input: delegateSchema,
    describe: ({ tasks }) => `Delegate ${count(tasks.length, "task")}`,
    async call(input) {
      const batchId = await children.add(orderOf(input));
      return terms.sequential ? collect(batchId) : receipt(children.list(batchId));
    },
  });
}

function receipt(batch: Child[]): string {
  const lines = batch.map(({ key, title }) => `- ${key}: ${title}`);
  return `These are now on the board, and have no results yet:\n${lines.join("\n")}\nCarry on, or end your turn to wait for them.`;
}
