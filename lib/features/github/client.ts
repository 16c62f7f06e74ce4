import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import type { Config } from "../../board/config";
import { messageOf } from "../../board/refusal";
import { fetchThrough } from "../../gateway/transport";
import { type Clock, withTimeout } from "../../system/clock";
import { classify, ignoring } from "./errors";

const Client = Octokit.plugin(paginateRest, retry, throttling);

const ANSWER_MS = 30_000;
/** A limit that ends as soon as this is waited out, once. */
const SHORT_WAIT_SECONDS = 5;
const FULL_PAGE = 100;
const WRITERS = ["admin", "maintain", "write", "push"];
const REDIRECTS = [301, 302, 307, 308];

export interface Caller {
  config: { current: Config };
  env: NodeJS.ProcessEnv;
  clock: Clock;
  signal: AbortSignal;
}

export interface Repo {
  owner: string;
  repo: string;
}

/** Earlier answers, by address. GitHub does not charge for confirming that an answer is unchanged. */
export type Answers = Map<string, Answer>;

interface Answer {
  status: number;
  headers: Record<string, string>;
  body: ArrayBuffer;
}

/** Octokit, with Muster's proxies, conditional requests, and errors that name their cause. */
export class GitHub {
  readonly request: InstanceType<typeof Client>["request"];
  readonly paginate: InstanceType<typeof Client>["paginate"];
  readonly host: string;
  /** With these, reading is conditional. */
  answers?: Answers;
  /** How many of its requests have counted against the hourly limit. */
  charged = 0;
  private readonly octokit;
  private readonly writers = new Map<string, Promise<boolean>>();

  constructor(
    { url, host, token }: Record<"url" | "host" | "token", string>,
    private readonly caller: Caller,
  ) {
    const waitOnce = (seconds: number, _: object, __: object, tries: number) =>
      seconds <= SHORT_WAIT_SECONDS && tries === 0;
    const quiet = () => {};
    this.host = host;
    this.octokit = new Client({
      auth: token,
      baseUrl: url,
      userAgent: "muster",
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      request: { fetch: (address: string, init: RequestInit) => this.fetch(address, init) },
      retry: { retries: 2, retryAfterBaseValue: 250, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
      throttle: { onRateLimit: waitOnce, onSecondaryRateLimit: waitOnce },
    });
    this.octokit.hook.wrap("request", async (send, options) => {
      // A write whose answer was lost may have been made, so its caller looks before it tries again.
      if (options.method === "POST") options.request = { ...options.request, retries: 0 };
      try {
        return await send(options);
      } catch (error) {
        caller.signal.throwIfAborted();
        throw classify(error, host, caller.clock.now());
      }
    });
    this.request = this.octokit.request;
    this.paginate = this.octokit.paginate;
  }

  /** Gives nothing if the server has no GraphQL, or does not know the query. */
  graphql<Data>(query: string, variables: Record<string, unknown>): Promise<Data | undefined> {
    const isUnanswered = (error: unknown) => error instanceof Error && error.name === "GraphqlResponseError";
    return this.octokit
      .graphql<Data>(query, variables)
      .catch((error) => (isUnanswered(error) ? undefined : ignoring("missing")(error)));
  }

  /** The role of member or collaborator is not enough to tell, since either may have read access only. */
  mayWrite(repo: Repo, user: { login: string } | null | undefined): Promise<boolean> {
    if (!user || user.login.endsWith("[bot]")) return Promise.resolve(false);
    const key = JSON.stringify([repo, user.login]);
    const asked =
      this.writers.get(key) ??
      this.request("GET /repos/{owner}/{repo}/collaborators/{username}/permission", { ...repo, username: user.login })
        .catch(ignoring("missing"))
        .then((answer) => WRITERS.includes(answer?.data.permission ?? ""));
    this.writers.set(key, asked);
    return asked;
  }

  private async fetch(address: string, init: RequestInit): Promise<Response> {
    const known = init.method === "GET" ? this.answers?.get(address) : undefined;
    const etag = known?.headers.etag;
    const headers = { ...(init.headers as Record<string, string>), ...(etag && { "if-none-match": etag }) };
    const answer = await this.send(address, { ...init, headers });
    if (known && answer.status === 304) return responseOf(known, address);
    this.charged++;
    if (init.method === "GET" && isWorthKeeping(answer)) this.answers?.set(address, answer);
    return responseOf(answer, address);
  }

  /** A renamed repository and a job's log are both a redirect away. The token stays with the host that it is for. */
  private send(address: string, init: RequestInit & { headers: Record<string, string> }) {
    const { clock, env, signal: stop } = this.caller;
    return withTimeout(clock, ANSWER_MS, [stop], async (signal) => {
      const fetch = await fetchThrough(undefined, env);
      const ask = (url: URL, headers: Record<string, string>) =>
        fetch(url, { ...init, headers, signal, redirect: "manual" }).catch((error) => {
          throw new Error(signal.aborted ? "it gave no answer in time" : messageOf(error.cause ?? error));
        });
      let [url, headers] = [new URL(address), init.headers];
      let answer = await ask(url, headers);
      for (let hops = 0; hops < 3 && REDIRECTS.includes(answer.status); hops++) {
        await answer.body?.cancel();
        const next = new URL(answer.headers.get("location") ?? "", url);
        [url, headers] = [next, next.origin === url.origin ? headers : {}];
        answer = await ask(url, headers);
      }
      return { status: answer.status, headers: Object.fromEntries(answer.headers), body: await answer.arrayBuffer() };
    });
  }
}

/** Octokit's pagination reads a response's address, which only `fetch` itself would set. */
function responseOf({ status, headers, body }: Answer, url: string): Response {
  return Object.defineProperty(new Response(body.byteLength > 0 ? body : null, { status, headers }), "url", {
    value: url,
  });
}

/** A log is read only once. A full last page would still look unchanged after another page has begun. */
function isWorthKeeping({ status, headers, body }: Answer): boolean {
  if (status !== 200 || !headers.etag || !headers["content-type"]?.includes("json")) return false;
  const data: unknown = JSON.parse(new TextDecoder().decode(body));
  return !(Array.isArray(data) && data.length >= FULL_PAGE && !headers.link?.includes('rel="next"'));
}
