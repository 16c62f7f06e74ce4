import { z } from "zod";
import { NoGitHubToken } from "../board/no-github-token";
import { OutOfDate, outOfDateSchema } from "../board/out-of-date";
import { Untrusted } from "../board/project-trust";
import { Refusal, type RefusalCode } from "../board/refusal";
import { NothingNew } from "../board/saved-plan";
import { StorageFault } from "../board/storage-fault";

/** An error as RFC 9457 describes it. */
export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe("The cause, and the fix."),
    nothingNew: z.literal(true).optional().describe("A saved plan's source has no issue to take."),
    noGitHubToken: z.literal(true).optional().describe("The server has no token for GitHub."),
    faults: z
      .array(
        z.object({
          path: z.array(z.union([z.string(), z.number()])),
          message: z.string(),
          line: z.number().optional(),
        }),
      )
      .optional()
      .describe("Every fault in the input."),
    untrusted: z.string().optional().describe("The repository whose project file the owner must trust first."),
    outOfDate: outOfDateSchema.optional().describe("Set when a merge is refused for what an update can mend."),
  })
  .meta({ id: "Problem" });

type Problem = z.infer<typeof problemSchema>;

export const HTTP_MEANINGS: Record<RefusalCode, { status: number; title: string }> = {
  bad_input: { status: 400, title: "Bad Request" },
  unauthenticated: { status: 401, title: "Unauthorized" },
  forbidden: { status: 403, title: "Forbidden" },
  not_found: { status: 404, title: "Not Found" },
  wrong_state: { status: 409, title: "Conflict" },
  too_large: { status: 413, title: "Content Too Large" },
  too_many: { status: 429, title: "Too Many Requests" },
};

export function toProblem(error: Error): Problem {
  const problem = { type: "about:blank", detail: error.message };
  if (error instanceof StorageFault) return { ...problem, status: 503, title: "Service Unavailable" };
  if (error instanceof NothingNew) return { ...problem, ...HTTP_MEANINGS[error.code], nothingNew: true };
  if (!(error instanceof Refusal)) return { ...problem, status: 500, title: "Internal Server Error" };
  if (error instanceof NoGitHubToken) return { ...problem, ...HTTP_MEANINGS[error.code], noGitHubToken: true };
  if (error instanceof Untrusted) return { ...problem, ...HTTP_MEANINGS[error.code], untrusted: error.root };
  if (error instanceof OutOfDate) return { ...problem, ...HTTP_MEANINGS[error.code], outOfDate: error.facts };
  return { ...problem, ...HTTP_MEANINGS[error.code], ...(error.faults.length > 0 && { faults: error.faults }) };
}

export function fromProblem({
  status,
  detail,
  faults,
  untrusted,
  outOfDate,
  nothingNew,
  noGitHubToken,
}: Problem): Error {
  if (noGitHubToken) return new NoGitHubToken(detail);
  if (nothingNew) return new NothingNew(detail);
  if (untrusted !== undefined) return new Untrusted(untrusted, detail);
  if (outOfDate) return new OutOfDate(outOfDate, detail);
  const codes = Object.keys(HTTP_MEANINGS) as RefusalCode[];
  const code = codes.find((candidate) => HTTP_MEANINGS[candidate].status === status);
  return code ? new Refusal(code, detail, faults) : new Error(detail);
}
