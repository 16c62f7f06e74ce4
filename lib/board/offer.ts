import type { Endpoint, ProfileConfig } from "./config";

/** A way to run agents. Its profile and its endpoint both take its name. */
export interface Offer {
  name: string;
  about: string;
  endpoint?: Endpoint;
  profile: ProfileConfig;
  /** What it would take, if there is no sign of it on this machine. */
  lacks?: string;
}
