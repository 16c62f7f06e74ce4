import { z } from "zod";
import { TOKEN_ROLES, type Token } from "../board/token";
import { addToken, revokeToken } from "../features/tokens/changes";
import { soundRowsOf } from "../store/store";
import type { Transaction } from "../store/transaction";
import type { Home } from "../system/home";

const names = z
  .string()
  .nullable()
  .transform((text): string[] | null => JSON.parse(text ?? "null"));

const rowSchema = z
  .object({
    name: z.string(),
    role: z.enum(TOKEN_ROLES),
    hash: z.string(),
    boards: names,
    profiles: names,
    budget_tokens: z.number().nullable(),
    budget_usd: z.number().nullable(),
    link_expires_at: z.number().nullable(),
    created_at: z.number(),
    revoked_at: z.number().nullable(),
    doubted: z.number().default(0),
  })
  .transform(
    ({ name, role, hash, boards, profiles, ...row }): Token => ({
      name,
      role,
      hash,
      boards,
      profiles,
      budgetTokens: row.budget_tokens,
      budgetUsd: row.budget_usd,
      linkExpiresAt: row.link_expires_at,
      createdAt: row.created_at,
      revokedAt: row.revoked_at,
      doubted: row.doubted !== 0,
    }),
  );

/** The tokens that the home can vouch for. Its database is about to be put away, and is not migrated for this. */
export function tokensKnownTo(home: Home): Token[] {
  const tokens = soundRowsOf(home.database, "tokens").flatMap((row) => rowSchema.safeParse(row).data ?? []);
  return tokens.filter(({ doubted }) => !doubted);
}

/**
 * Brings a backup's tokens up to date with those that are known. Any other may have been revoked since, and so is
 * revoked now, unless the user vouches for them with `keep`. Returns the names of those.
 */
export function settleTokens(tx: Transaction, known: Token[], keep: boolean): string[] {
  const doubted = [];
  for (const token of tx.store.tokens.all()) {
    const latest = known.find(({ name, createdAt }) => name === token.name && createdAt === token.createdAt);
    if (token.revokedAt !== null) continue;
    if (!latest) {
      // Nobody can vouch that a sign-in link has not been opened since.
      if (keep && token.linkExpiresAt === null) continue;
      tx.write.tokens.update({ ...token, revokedAt: tx.now, doubted: true });
      tx.record("token.revoked", null, null, { name: token.name });
      doubted.push(token.name);
    } else if (latest.revokedAt !== null) revokeToken(tx, token, latest.revokedAt);
    else if (token.linkExpiresAt !== null) tx.write.tokens.update(latest);
  }
  for (const token of known) if (!tx.store.tokens.find(token.name)) addToken(tx, token);
  return doubted;
}
