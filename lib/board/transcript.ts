import { z } from "zod";
import { actorSchema } from "./event";

const toolCallSchema = z.object({
  id: z.string().describe("A later entry with the same id replaces this one."),
  status: z.enum(["running", "done", "failed"]),
  input: z.string(),
  output: z.string(),
});

export const transcriptEntrySchema = z
  .object({
    at: z.number(),
    kind: z
      .enum(["stdout", "stderr", "text", "thought", "tool", "plan", "feedback", "notice"])
      .describe(
        "Neighbouring `stdout`, `stderr`, `text` (an agent's words) or `thought` entries run together. `tool` is one " +
          "line about a call, `plan` an agent's checklist in Markdown, `feedback` what the agent was told, as it got " +
          "it, and `notice` a line from Muster.",
      ),
    text: z.string(),
    call: toolCallSchema.optional().describe("On a `tool` entry."),
    from: actorSchema.optional().describe("Who gave a `feedback` entry. Older transcripts do not say."),
  })
  .meta({ id: "TranscriptEntry" });

export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>;
export type ToolCallEntry = z.infer<typeof toolCallSchema>;
