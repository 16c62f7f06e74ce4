import type { Budget } from "./budget";

export const TOKEN_ROLES = ["owner", "agent", "reviewer", "worker"] as const;
export type TokenRole = (typeof TOKEN_ROLES)[number];

export const LINK_SECONDS = 60 * 60;

const DAY_MS = 24 * 3600 * 1000;

/** The token's holder, and the limits of what it may reach. Null means no limit. */
export interface Scope {
  /** A name is never reused, even after its token is revoked, because swarms and events identify their actor by it. */
  name: string;
  role: TokenRole;
  boards: string[] | null;
  profiles: string[] | null;
}

/** Its budget is for one day, and is shared by all the swarms that it created. */
export interface Token extends Scope, Budget {
  /** A hash of the secret. The secret itself is shown once and never stored. */
  hash: string;
  /** Set while the secret is that of an unused sign-in link, which is good for nothing else. */
  linkExpiresAt: number | null;
  createdAt: number;
  revokedAt: number | null;
  /** A restore revoked the token, because it could not tell what had happened to it since the backup. */
  doubted: boolean;
}

export function hasBeenRevoked(token: Token | undefined): boolean {
  return token !== undefined && token.revokedAt !== null;
}

export function allowsBoard(scope: Scope | undefined, board: string): boolean {
  return !scope?.boards || scope.boards.includes(board);
}

/** A card with its own command has no profile, and so is outside every list of them. */
export function allowsProfile(scope: Scope | undefined, profile: string | null): boolean {
  return !scope?.profiles || (profile !== null && scope.profiles.includes(profile));
}

/** Days since 1970, in UTC. */
export function dayOf(time: number): number {
  return Math.floor(time / DAY_MS);
}

export function nextMidnight(time: number): number {
  return (dayOf(time) + 1) * DAY_MS;
}
