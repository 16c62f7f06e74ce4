import { z } from "zod";
import { actorSchema } from "./event";
import { inMegabytes, SIZES } from "./limits";

export const ATTACHMENT_TOO_LARGE = `The file is larger than ${inMegabytes(SIZES.attachmentBytes)}. Put it in the swarm's directory, and name it in the prompt.`;

/** A file that a person gave a card. */
export const attachmentSchema = z
  .object({
    id: z.string(),
    name: z.string().describe("As it was given, which may not be fit for a path."),
    path: z.string().describe("Of Muster's own copy."),
    bytes: z.int(),
    author: actorSchema,
    at: z.number(),
  })
  .meta({ id: "Attachment" });

export type Attachment = z.infer<typeof attachmentSchema>;
