import type { RemoteReview } from "../../../board/github";
import type { GitHub } from "../client";
import type { Repo } from "../connect";
import { isOwn } from "../pull-request/markdown";

/** A comment on lines, the text of a review, or a comment on the whole. */
export interface Remark {
  id: string;
  author: { login: string } | null;
  body: string;
  lines?: Lines;
}

export interface Lines {
  /** The first comment of its thread. */
  thread: number;
  path: string;
  /** The commit that it was written on, and the lines there. It has none if it is about removed lines or the whole file. */
  commit: string;
  range?: [first: number, last: number];
  hunk: string;
}

const VERDICTS: Record<string, RemoteReview["state"]> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes_requested",
  COMMENTED: "commented",
};

export async function readRemarks(repo: Repo, number: number, github: GitHub) {
  const asked = { ...repo, pull_number: number, per_page: 100 };
  const reviews = await github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", asked);
  const onLines = await github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", asked);
  const onWhole = await github.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...repo,
    issue_number: number,
    per_page: 100,
  });
  // The token's own user is shown a review that they have not sent yet.
  const unsent = new Set(reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id));
  const all: Remark[] = [
    ...onLines
      .filter(({ pull_request_review_id: review }) => !unsent.has(review ?? 0))
      .map((comment) => {
        const { id, user, body, path, side, in_reply_to_id, original_commit_id: commit, diff_hunk: hunk } = comment;
        const last = comment.original_line ?? comment.line;
        const range: Lines["range"] =
          last && side !== "LEFT" && comment.subject_type !== "file"
            ? [comment.original_start_line ?? last, last]
            : undefined;
        return {
          id: `line-comment ${id}`,
          author: user,
          body,
          lines: { thread: in_reply_to_id ?? id, path, commit, range, hunk },
        };
      }),
    ...reviews
      .filter(({ state }) => state === "CHANGES_REQUESTED" || state === "COMMENTED")
      .map(({ id, user, body }) => ({ id: `review ${id}`, author: user, body: body ?? "" })),
    ...onWhole.map(({ id, user, body }) => ({ id: `comment ${id}`, author: user, body: body ?? "" })),
  ];

  const verdicts = new Map<string, RemoteReview["state"]>();
  for (const { user, state, body } of reviews) {
    // GitHub wraps each of Muster's answers in an empty review.
    const hasSpoken = body || onLines.some((comment) => comment.user?.login === user?.login && !isOwn(comment.body));
    const verdict = VERDICTS[state];
    if (!user || (verdict === "commented" && !hasSpoken)) continue;
    if (state === "DISMISSED") verdicts.delete(user.login);
    else if (verdict && (verdict !== "commented" || !verdicts.has(user.login))) verdicts.set(user.login, verdict);
  }
  return {
    remarks: all.filter(({ body }) => body.trim() !== "" && !isOwn(body)),
    /** Anyone can copy Muster's mark, so these only look like its answers. */
    answers: all.filter(({ body }) => isOwn(body)),
    reviews: [...verdicts].map(([author, state]) => ({ author, state })),
  };
}
