import { createHash } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { BY_TEST, refusal } from "./rest";

interface Seen {
  /** Such as "GET /repos/olivia/shop/pulls/1". */
  route: string;
  token: string;
  status: number;
}

interface Trap {
  route: RegExp;
  /** Runs once the request has taken effect. The connection is cut when it ends. */
  spring: () => unknown;
}

export const tokenIn = (request: Request) => request.headers.get("authorization")?.split(" ")[1] ?? "";

/** Counts what Muster asks, answers conditional requests, and goes wrong when told to. */
export class Traffic {
  readonly requests: Seen[] = [];
  etags = true;
  private fault?: { route: RegExp; answer: () => Response | undefined };
  private readonly traps = new Set<Trap>();

  /** How many requests counted against the hourly limit. */
  charged(): number {
    return this.requests.filter(({ status }) => status !== 304).length;
  }

  /** The hourly limit is used up until this time, in milliseconds. */
  limit(resetAt = Date.now() + 3_600_000): void {
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.ceil(resetAt / 1000)) };
    this.fault = { route: /./, answer: () => refusal(403, "API rate limit exceeded for user ID 1.", headers) };
  }

  limitSecondary(retryAfterSeconds = 60): void {
    const message = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
    this.fault = { route: /./, answer: () => refusal(403, message, { "retry-after": String(retryAfterSeconds) }) };
  }

  /** An outage: an error page from a gateway, or with "cut" no answer at all. Nothing takes effect. */
  fail(how: number | "cut" = 503, route = /./): void {
    const page = { status: Number(how), headers: { "content-type": "text/html" } };
    this.fault = { route, answer: () => (how === "cut" ? undefined : new Response("<h1>Unicorn!</h1>", page)) };
  }

  recover(): void {
    this.fault = undefined;
  }

  /** The next such request takes effect, then `meanwhile` runs, and its answer never arrives. Resolves after that. */
  loseAnswer(route: RegExp, meanwhile: () => unknown = () => {}): Promise<unknown> {
    return new Promise((resolve) => this.traps.add({ route, spring: async () => resolve(await meanwhile()) }));
  }

  readonly middleware: MiddlewareHandler<{ Bindings: HttpBindings }> = async (c, next) => {
    if (c.req.header(BY_TEST)) return next();
    const route = `${c.req.method} ${c.req.path}`;
    const cut = () => {
      c.env.incoming.socket.destroy();
      return new Response(null, { status: 502 });
    };
    if (this.fault?.route.test(route)) c.res = this.fault.answer() ?? cut();
    else {
      await next();
      if (this.etags && c.req.method === "GET" && c.res.ok) c.res = await tagged(c.res, c.req.header("if-none-match"));
      const trap = [...this.traps].find((trap) => trap.route.test(route));
      if (trap && this.traps.delete(trap)) {
        await trap.spring();
        cut();
      }
    }
    this.requests.push({ route, token: tokenIn(c.req.raw), status: c.res.status });
  };
}

async function tagged(response: Response, known: string | undefined): Promise<Response> {
  const text = await response.text();
  const etag = `W/"${createHash("sha256").update(text).digest("hex")}"`;
  if (etag === known) return new Response(null, { status: 304, headers: { etag } });
  return new Response(text, { headers: [...response.headers, ["etag", etag]] });
}
