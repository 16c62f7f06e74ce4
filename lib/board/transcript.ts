import { z } from "zod";

export const transcriptEntrySchema = z
  .object({
    at: z.number(),
    kind: z
      .enum(["stdout", "stderr", "text", "notice"])
      .describe("`text` is a model's answer, and `notice` a line from Muster. Neighbours of one kind run together."),
    text: z.string(),
  })
  .meta({ id: "TranscriptEntry" });

export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>;
