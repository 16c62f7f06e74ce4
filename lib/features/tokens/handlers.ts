import { budgetOf } from "../../board/budget";
import { OWNER } from "../../board/event";
import { type Fault, Refusal, refuseFaults } from "../../board/refusal";
import { hasWorker } from "../../board/run";
import { dayOf, LINK_SECONDS, type Token } from "../../board/token";
import { noSuch } from "../../board/words";
import { policyOf } from "../../config/policy";
import { contract, type InputOf, operationNames } from "../../contract";
import { isOpenTo } from "../../contract/operation";
import type { TokenView } from "../../contract/tokens";
import { change, type Handlers, type Services } from "../../operations/call";
import { budgetView } from "../../operations/card-view";
import { everyPolicy } from "../../operations/project/lookup";
import { checkProfileName } from "../../plan/check-card";
import { newToken, sha256 } from "../../system/ids";
import { addToken, revokeToken, signIn } from "./changes";

export const tokenHandlers = {
  async createToken(request, call) {
    refuseFaults(checkNarrowing(request, call));
    const { name, role, boards, profiles, dailyBudget, link } = request;
    const secret = newToken();
    const token = await change(call, (tx) => {
      if (name === OWNER.name || tx.store.tokens.find(name)) {
        throw new Refusal(
          "wrong_state",
          `The name "${name}" is taken. A name stays taken even after its token is revoked. Choose another.`,
        );
      }
      const made: Token = {
        name,
        role,
        boards: boards ? [...new Set(boards)] : null,
        profiles: profiles ? [...new Set(profiles)] : null,
        ...budgetOf(dailyBudget),
        hash: sha256(secret),
        linkExpiresAt: link ? tx.now + LINK_SECONDS * 1000 : null,
        createdAt: tx.now,
        revokedAt: null,
        doubted: false,
      };
      addToken(tx, made);
      return made;
    });
    const base = call.config.current.publicUrl?.replace(/\/$/, "") ?? "";
    return { token: secret, link: link ? `${base}/?token=${secret}` : null, ...tokenView(token, call) };
  },

  listTokens: (_, call) => ({ tokens: call.store.tokens.all().map((token) => tokenView(token, call)) }),

  async revokeToken({ name }, call) {
    const view = await change(call, (tx) => {
      const token = tx.store.tokens.find(name);
      if (token) return tokenView(token.revokedAt === null || token.doubted ? revokeToken(tx, token) : token, call);
      const known = tx.store.tokens.all().flatMap((other) => (other.revokedAt === null ? other.name : []));
      const ownerAdvice = "The owner's own token is a file. To replace it, delete $MUSTER_HOME/token and restart.";
      throw new Refusal("not_found", name === OWNER.name ? ownerAdvice : noSuch("token", name, known));
    });
    const reason = `The token "${name}", which claimed it, was revoked.`;
    for (const run of call.store.runs.liveClaimedBy(name)) {
      // An external worker has no more to do after its handoff, but a machine also runs the check.
      if (hasWorker(run) || run.machine !== null) call.dispatcher.supervisor.stop(run, { kind: "interrupted", reason });
    }
    return view;
  },

  getMe(_, call) {
    const { actor, store } = call;
    const token = store.tokens.ofActor(actor);
    const { boards = null, profiles = null, dailyBudget = null } = token ? tokenView(token, call) : {};
    const operations = operationNames.filter((name) => isOpenTo(contract[name].roles, actor.role));
    return { actor, scope: { boards, profiles, dailyBudget }, operations };
  },
} satisfies Partial<Handlers>;

/** Trades the secret of a sign-in link for one that lasts. Gives nothing if the link is used, expired or revoked. */
export async function openLink(linkSecret: string, { store, dispatcher }: Services): Promise<string | undefined> {
  const find = () => store.tokens.findUnrevokedByHash(sha256(linkSecret));
  const seen = find();
  if (!seen?.linkExpiresAt) return undefined;
  return dispatcher.change({ role: seen.role, name: seen.name }, (tx) => {
    // Another browser may have opened it since.
    const token = find();
    if (!token || statusOf(token, tx.now) !== "unopened") return undefined;
    const secret = newToken();
    signIn(tx, token, sha256(secret));
    return secret;
  });
}

function* checkNarrowing(request: InputOf<"createToken">, services: Services): Generator<Fault> {
  const { store, config } = services;
  const { role, boards = [], profiles = [], dailyBudget } = request;
  for (const key of ["boards", "profiles", "dailyBudget"] as const) {
    if (role !== "owner" || !request[key]) continue;
    yield { path: [key], message: 'An owner could lift any limit on itself. Use the role "agent" or "reviewer".' };
  }
  if (dailyBudget && dailyBudget.tokens === undefined && dailyBudget.usd === undefined) {
    yield { path: ["dailyBudget"], message: 'Give the daily budget as "tokens", "usd" or both.' };
  }
  const known = store.boards.all().map(({ name }) => name);
  for (const board of boards) {
    if (!known.includes(board)) yield { path: ["boards"], message: noSuch("board", board, known) };
  }
  const policy = { ...policyOf(config.fresh()), profiles: everyPolicy(services).flatMap((each) => each.profiles) };
  for (const profile of profiles) yield* checkProfileName(profile, ["profiles"], policy);
}

function tokenView(token: Token, { store, clock, gateway }: Services): TokenView {
  const { name, role, boards, profiles, linkExpiresAt, createdAt, revokedAt } = token;
  const limited = token.budgetTokens !== null || token.budgetUsd !== null;
  const spent = store.tokens.spentOn(name, dayOf(clock.now()));
  const dailyBudget = limited ? budgetView(token, spent, gateway.budgets.arriving("token", name)) : null;
  const status = statusOf(token, clock.now());
  return { name, role, boards, profiles, dailyBudget, status, linkExpiresAt, createdAt, revokedAt };
}

function statusOf({ revokedAt, linkExpiresAt }: Token, now: number): TokenView["status"] {
  if (revokedAt !== null) return "revoked";
  if (linkExpiresAt === null) return "active";
  return now < linkExpiresAt ? "unopened" : "expired";
}
