import { cancelCard } from "../../board/card";
import type { Token } from "../../board/token";
import type { Transaction } from "../../store/transaction";

export function addToken(tx: Transaction, token: Token): void {
  tx.write.tokens.insert(token);
  tx.record("token.created", null, null, { name: token.name, role: token.role });
}

/** Replaces the secret of a sign-in link with the one that its browser keeps. */
export function signIn(tx: Transaction, token: Token, hash: string): void {
  tx.write.tokens.update({ ...token, hash, linkExpiresAt: null });
  tx.record("token.signed_in", null, null, { name: token.name });
}

/** Also cancels what its runs delegated. The caller must stop the runs themselves. */
export function revokeToken(tx: Transaction, token: Token, revokedAt = tx.now): Token {
  const { name } = token;
  const revoked = { ...token, revokedAt, doubted: false };
  tx.write.tokens.update(revoked);
  tx.record("token.revoked", null, null, { name });
  for (const id of tx.store.batches.openChildrenUnder(name)) {
    const child = tx.store.cards.get(id);
    if (tx.store.shelf.titleOf(child.swarmId) !== undefined) continue;
    tx.changeCard(cancelCard(child, tx.now, `It was delegated under the token "${name}", which was revoked.`));
  }
  return revoked;
}
