import { z } from "zod";
import { TRASH_DAYS, trashedSchema } from "../board/trash";
import { APPROVERS, type Operation, OWNERS, post } from "./operation";

const one = z.strictObject({
  entry: z.string().describe("Its `id`, or its kind and name, as in `template:release`, for the latest of that name."),
});

export const trashOperations = {
  listTrash: {
    description: `List what was deleted or replaced in the last ${TRASH_DAYS} days, newest first. A reviewer sees only attachments.`,
    method: "GET",
    path: "/api/trash",
    roles: APPROVERS,
    input: z.strictObject({}),
    output: z.object({ trash: z.array(trashedSchema) }),
  },
  restoreFromTrash: post(
    "/api/trash/:entry/restore",
    APPROVERS,
    "Bring back an entry of the trash. If it no longer fits, you get 409 and it stays in the trash.",
    one,
    trashedSchema.extend({ warnings: z.array(z.string()).describe("How it differs, given what has happened since.") }),
  ),
  eraseFromTrash: post(
    "/api/trash/:entry/erase",
    OWNERS,
    "Delete an entry for good, with its files.",
    one,
    trashedSchema,
  ),
} satisfies Record<string, Operation>;
