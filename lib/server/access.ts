import { timingSafeEqual } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { type Actor, OWNER } from "../board/event";
import { DEFAULTS } from "../board/limits";
import { Refusal } from "../board/refusal";
import { openLink } from "../features/tokens/handlers";
import type { Services } from "../operations/call";
import { forbid } from "../operations/rights";
import { sha256 } from "../system/ids";
import { MinuteCounts, secondsToNextMinute } from "./rate";
import { runWithToken } from "./run-token";

const COOKIE_SECONDS = 365 * 24 * 3600;

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

/** Decides who may reach a server that runs commands. */
export class Access {
  private readonly ownerHash: Buffer;
  /** Cookies ignore ports, so each home's has its own name. */
  private readonly cookie: string;
  private readonly requests: MinuteCounts;

  constructor(
    private readonly services: Services,
    ownerToken: string,
  ) {
    this.ownerHash = Buffer.from(sha256(ownerToken));
    this.requests = new MinuteCounts(services.clock);
    this.cookie = `muster_${sha256(services.home.root).slice(0, 8)}`;
  }

  /** A foreign Host is a name that someone pointed at this machine; a foreign Origin is another site's page. */
  readonly refuseStrangers: MiddlewareHandler = (context, next) => {
    const own = this.publicUrl();
    const host = URL.parse(`http://${context.req.header("Host")}`);
    if (!host || !(isLoopback(host.hostname) || host.hostname === own?.hostname)) {
      forbid('That Host is not this server\'s. Use 127.0.0.1, or set "publicUrl" in the config.');
    }
    const header = context.req.header("Origin");
    const origin = URL.parse(header ?? "");
    const local = origin && isLoopback(origin.hostname) && isLoopback(host.hostname) && origin.port === host.port;
    if (header !== undefined && !local && !(origin && origin.origin === own?.origin)) {
      forbid("A page from another Origin may not call this server.");
    }
    return next();
  };

  /** Trades the token in a page's address for a cookie, so that it stays out of the history and of screenshots. */
  readonly signIn: MiddlewareHandler = async (context, next) => {
    const { pathname, searchParams: query } = new URL(context.req.url);
    const token = query.get("token");
    if (token === null) return next();
    // A HEAD request is some program looking the link over, and must not use it up.
    const secret = this.holderOf(token)
      ? token
      : context.req.method === "GET" && (await openLink(token, this.services));
    if (secret) {
      const secure = this.cameOverTls(context);
      setCookie(context, this.cookie, secret, { httpOnly: true, sameSite: "Strict", secure, maxAge: COOKIE_SECONDS });
    }
    query.delete("token");
    // An address that starts with two slashes would lead to another site.
    return context.redirect(`/${pathname.replace(/^\/+/, "")}${query.size > 0 ? `?${query}` : ""}`);
  };

  /** Only the server can take away a cookie that scripts cannot read. The token itself stays valid. */
  readonly signOut = (context: Context): Response => {
    deleteCookie(context, this.cookie);
    return context.body(null, 204);
  };

  /** Call this before reading the body, so that an unauthenticated body is never held in memory. */
  admit(context: Context, { outlivesRun = false, unrationed = false } = {}): Actor {
    const actor = this.actorOf(context, outlivesRun);
    context.set("actor", actor);
    // The home's own token has no rate limit, because a person needs it to stop whatever is flooding the server.
    if (actor === OWNER || (unrationed && actor.role === "worker")) return actor;
    const { config, clock, store } = this.services;
    const caller = (actor.role === "run" && store.runs.claimerOf(actor.name)) || actor;
    const limit = config.current.limits?.requestsPerMinute ?? DEFAULTS.requestsPerMinute;
    if (this.requests.add(`${caller.role} ${caller.name}`) <= limit) return actor;
    const seconds = secondsToNextMinute(clock);
    context.header("Retry-After", String(seconds));
    const advice = `Try again in ${seconds}s, or have the owner raise "limits.requestsPerMinute".`;
    throw new Refusal(
      "too_many",
      `This token has made its ${limit.toLocaleString("en")} requests for this minute. ${advice}`,
    );
  }

  private actorOf(context: Context, outlivesRun: boolean): Actor {
    const header = context.req.header("Authorization");
    const token = header === undefined ? getCookie(context, this.cookie) : header.replace(/^Bearer\s+/i, "");
    const holder = token && this.holderOf(token);
    if (holder) return holder;
    const run = token && runWithToken(token, this.services.store);
    if (run && (run.outcome === null || outlivesRun)) return { role: "run", name: run.id };
    const problem = token ? "That token is not valid, was revoked, or its run has ended." : "This needs a token.";
    throw new Refusal(
      "unauthenticated",
      `${problem} Send "Authorization: Bearer TOKEN". \`muster token --role agent\` makes one, and the owner's is in $MUSTER_HOME/token.`,
    );
  }

  /** The owner, or whoever the owner made this token for. */
  private holderOf(secret: string): Actor | undefined {
    if (this.isOwner(secret)) return OWNER;
    const token = this.services.store.tokens.findUnrevokedByHash(sha256(secret));
    return token?.linkExpiresAt === null ? { role: token.role, name: token.name } : undefined;
  }

  private isOwner(token: string): boolean {
    return timingSafeEqual(Buffer.from(sha256(token)), this.ownerHash);
  }

  /** A proxy passes on the browser's Host, or puts its own and says that it did. A forged header gains nothing. */
  private cameOverTls({ req }: Context): boolean {
    const [own, asked] = [this.publicUrl(), new URL(req.url)];
    const proxied = req.header("X-Forwarded-Proto")?.startsWith("https") || asked.host === own?.host;
    return own?.protocol === "https:" && (proxied || !isLoopback(asked.hostname));
  }

  private publicUrl(): URL | null {
    return URL.parse(this.services.config.current.publicUrl ?? "");
  }
}
