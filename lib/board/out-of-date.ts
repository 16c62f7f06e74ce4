import { z } from "zod";
import { Refusal } from "./refusal";

export const outOfDateSchema = z.object({
  from: z.string().describe("The branch to update from."),
  reason: z.string(),
  output: z.string().nullable().describe("That of the check which failed. Null for a conflict."),
});

/** A merge was refused for something that an update of the swarm's branch can mend. */
export class OutOfDate extends Refusal {
  constructor(
    readonly facts: z.infer<typeof outOfDateSchema>,
    message: string,
  ) {
    super("wrong_state", message);
  }
}
