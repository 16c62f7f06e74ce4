import { messageOf, Refusal } from "../../board/refusal";
import { firstLine, shorten } from "../../board/words";

type Cause = "token" | "rights" | "missing" | "rate_limit" | "outage" | "rejected";

/** GitHub refused or did not answer. The code is never one that a client would take for a problem with its own token. */
export class GitHubError extends Refusal {
  constructor(
    readonly reason: Cause,
    message: string,
    /** For a rate limit, when it ends. */
    readonly until?: number,
  ) {
    super(reason === "missing" ? "bad_input" : "wrong_state", message);
  }
}

interface Failure {
  status?: number;
  request?: { url?: string };
  response?: { status: number; headers: Record<string, string | number | undefined> };
}

const MINUTE_MS = 60_000;

export function classify(error: unknown, host: string, now: number): GitHubError {
  const { request, response } = error as Failure;
  const said = shorten(firstLine(messageOf(error)).replace(/ - https?:\S+$/, ""), 300).replace(/\.$/, "");
  const repository = /\/repos\/([^/]+\/[^/?]+)/.exec(request?.url ?? "")?.[1] ?? "this";
  if (!response || response.status >= 500) {
    const cause = response ? `answered ${response.status}` : `cannot be reached: ${said}`;
    return new GitHubError("outage", `${host} ${cause}. Nothing is lost. Try again later.`);
  }
  const { status, headers } = response;
  const isSpent = headers["x-ratelimit-remaining"] === "0";
  // GraphQL tells of its limit in an answer whose status is 200.
  if (
    status === 429 ||
    status === 200 ||
    (status === 403 && (isSpent || headers["retry-after"] || /rate limit/i.test(said)))
  ) {
    const reset = isSpent ? Number(headers["x-ratelimit-reset"]) * 1000 - now : 0;
    const wait = Math.min(Number(headers["retry-after"]) * 1000 || Math.max(reset, 0) || MINUTE_MS, 60 * MINUTE_MS);
    const when = new Date(now + wait + MINUTE_MS - 1).toISOString().slice(11, 16);
    return new GitHubError("rate_limit", `The rate limit of ${host} is used up. Try again at ${when} UTC.`, now + wait);
  }
  if (status === 401)
    return new GitHubError("token", `${host} does not accept the token. Run \`gh auth login\`, or renew GH_TOKEN.`);
  if (status === 403) {
    const needed = "It must read issues, checks and actions, and write pull requests.";
    return new GitHubError("rights", `The token lacks a right in ${repository}: ${said}. ${needed}`);
  }
  if (status === 404 || status === 410) {
    const advice = "Check the name, and that the token has access to it.";
    return new GitHubError(
      "missing",
      `${host} has no repository ${repository}, or the token may not use it. ${advice}`,
    );
  }
  return new GitHubError("rejected", `${host} refused the request: ${said}.`);
}

/** For `catch`: these failures mean that there is nothing there, and any other is thrown on. */
export function ignoring(...reasons: Cause[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof GitHubError && reasons.includes(error.reason)) return undefined;
    throw error;
  };
}
