import { z } from "zod";
import { text } from "../board/fields";
import { type Operation, OWNERS, post } from "./operation";

const projectViewSchema = z
  .object({
    status: z.enum(["none", "trusted", "untrusted", "changed", "removed", "faulty"]),
    root: z.string().nullable().describe("The top of the checkout. Null outside a repository."),
    path: z.string().nullable().describe("Where its project file is, or would be."),
    digest: z.string().nullable().describe("Of the file and its prompt files. Send it to trust exactly these."),
    trustedAt: z.number().nullable(),
    problem: z.string().nullable().describe("Why no swarm can start there, and the fix."),
    changes: z
      .array(z.object({ path: z.string(), diff: z.string() }))
      .describe("What differs from the files that were last trusted, with hidden characters spelt out."),
    grants: z.array(z.string()).describe("What its profiles get beyond running commands, such as your variables."),
  })
  .meta({ id: "Project" });

export type ProjectView = z.infer<typeof projectViewSchema>;

const where = z.strictObject({
  dir: text().optional().describe("An absolute path within the repository. Default: the board's directory."),
  board: text().optional(),
});

export const projectOperations = {
  getProject: {
    description: "Read whether a repository's muster.yaml is trusted, and what in it has changed since it was.",
    method: "GET",
    path: "/api/project",
    roles: OWNERS,
    input: where,
    output: projectViewSchema,
  },
  trustProject: post(
    "/api/project/trust",
    OWNERS,
    "Trust a repository's muster.yaml. It is refused with 409 if the digest is no longer that of its files.",
    where.extend({ digest: z.string("must be the digest that came with the project") }),
    projectViewSchema,
  ),
} satisfies Record<string, Operation>;
