import { z } from "zod";
import { knownDirectorySchema } from "../board/place";
import { type Operation, OWNERS } from "./operation";

export const placeOperations = {
  listDirectories: {
    description: "List the directories that Muster knows: those of recent swarms, the server's own, and the boards'.",
    method: "GET",
    path: "/api/directories",
    roles: OWNERS,
    input: z.strictObject({}),
    output: z.object({ directories: z.array(knownDirectorySchema) }),
  },
} satisfies Record<string, Operation>;
