import { z } from "zod";

export const DEFAULT_BOARD = "default";

export const boardSchema = z
  .object({
    name: z.string(),
    dir: z.string().nullable().describe("For plans and loose cards that name no directory."),
    profile: z.string().nullable().describe("For cards that name no profile and no command."),
    createdAt: z.number(),
  })
  .meta({ id: "Board" });

export type Board = z.infer<typeof boardSchema>;
