import type { Profile } from "../../../board/profile";
import type { ProgramNeeds } from "../../site";

export interface Situation {
  permissions: Profile["permissions"];
  /** The names of the board's tools. */
  boardTools: string[];
  /** Absent on the user's own login. */
  gateway?: GatewayAccess;
}

export interface GatewayAccess {
  /** Stands for the provider's origin. */
  url: string;
  /** The run's token. */
  key: string;
  choice: NonNullable<ProgramNeeds["choice"]>;
  /** For the program's settings and sessions, in place of the user's. */
  dir: string;
}

/** What makes one program obey a profile. */
export interface ProgramConfig {
  env: Record<string, string>;
  /** By their paths in the gateway's `dir`. */
  files?: Record<string, string>;
  /** The session mode in which it asks before it acts. */
  mode?: string;
}

/** The gateway times requests out. A program that did so too would give up its place in an endpoint's line. */
export const TIMEOUT_MS = 24 * 3600 * 1000;
