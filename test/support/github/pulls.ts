import { Hono } from "hono";
import { callerOf } from "./access";
import type { Emulator } from "./emulator";
import type { Origin } from "./origin";
import { OWNER, REPO } from "./people";
import { amended, invalid, refusal, type Schemas } from "./rest";

type Pull = Schemas["pull-request"];
type LineComment = Schemas["pull-request-review-comment"];

/** Ties pull requests to the branches of the bare repository, and refuses what GitHub refuses. */
export function pullRoutes(emulator: Emulator, origin: Origin) {
  const followed = (response: Response) => {
    const heads = origin.heads();
    const at = <End extends { ref: string; sha: string }>(end: End) => ({ ...end, sha: heads.get(end.ref) ?? end.sha });
    return amended<Pull>(response, (pull) => ({ ...pull, head: at(pull.head), base: at(pull.base) }));
  };
  const headOf = async (number: string) =>
    origin.heads().get((await emulator.ask<Pull>(OWNER, `GET pulls/${number}`)).head.ref);
  const placed = (response: Response) =>
    amended<LineComment>(response, ({ in_reply_to_id, ...comment }) => ({
      ...comment,
      original_line: comment.line,
      ...(in_reply_to_id && { in_reply_to_id }),
    }));
  const refuse = (message: string) => invalid({ resource: "PullRequest", code: "custom", message });

  const comment = async (request: Request, number: string, body: object, replyTo?: number) => {
    const parent = replyTo && (await emulator.ask<LineComment>(OWNER, `GET pulls/comments/${replyTo}`));
    // A thread is flat: each reply names the comment that began it, and stands where that does.
    const place = parent
      ? { ...parent, in_reply_to_id: parent.in_reply_to_id ?? parent.id }
      : { commit_id: await headOf(number) };
    const address = new URL(`/repos/${REPO}/pulls/${number}/comments`, request.url);
    const post = new Request(address, { method: "POST", headers: request.headers });
    const response = await emulator.forward(post, { ...place, ...body });
    // Each comment that stands alone comes in a review of its own, with no text.
    if (response.ok) await emulator.ask(callerOf(request), `POST pulls/${number}/reviews`, { event: "COMMENT" });
    return placed(response);
  };

  return new Hono()
    .basePath(`/repos/${REPO}`)
    .on("GET", ["/pulls", "/pulls/:number{\\d+}"], async (c) => followed(await emulator.forward(c.req.raw)))
    .post("/pulls", async (c) => {
      const body = await c.req.json<{ head: string; base: string; title?: string; body?: string }>();
      const head = body.head.replace(`${OWNER}:`, "");
      for (const [field, branch] of Object.entries({ head, base: body.base }))
        if (!origin.heads().has(branch)) return invalid({ resource: "PullRequest", field, code: "invalid" });
      if (origin.git("rev-list", "--count", `${body.base}..${head}`) === "0")
        return refuse(`No commits between ${body.base} and ${head}`);
      if ((await emulator.ask<Pull[]>(OWNER, `GET pulls?head=${OWNER}:${head}`)).length > 0)
        return refuse(`A pull request already exists for ${OWNER}:${head}.`);
      if ((body.title ?? "").length > 256) return refuse("title is too long (maximum is 256 characters)");
      if ((body.body ?? "").length > 65_536) return refuse("body is too long (maximum is 65536 characters)");
      return followed(await emulator.forward(c.req.raw, body));
    })
    .patch("/pulls/:number{\\d+}", async (c) => {
      const { draft, ...body } = await c.req.json<{ draft?: boolean }>();
      return followed(await emulator.forward(c.req.raw, body));
    })
    .get("/pulls/:number/comments", async (c) => placed(await emulator.forward(c.req.raw)))
    .post("/pulls/:number/comments", async (c) => {
      const { in_reply_to, in_reply_to_id, ...body } = await c.req.json<Record<string, number | undefined>>();
      return comment(c.req.raw, c.req.param("number"), body, in_reply_to);
    })
    .post("/pulls/:number/comments/:id/replies", async (c) =>
      comment(c.req.raw, c.req.param("number"), await c.req.json(), Number(c.req.param("id"))),
    )
    .post("/pulls/:number/reviews", async (c) =>
      emulator.forward(c.req.raw, { commit_id: await headOf(c.req.param("number")), ...(await c.req.json()) }),
    )
    .get("/branches/:name{.+}", (c) => {
      const name = c.req.param("name");
      const sha = origin.heads().get(name);
      if (!sha) return refusal(404, "Branch not found");
      return c.json({ name, commit: { sha, url: "" }, protected: false } satisfies Schemas["short-branch"]);
    });
}
