import type { Endpoint, ProfileConfig } from "./config";

/** A way to run agents. Its profile and its endpoint both take its name. */
export interface Offer {
  name: string;
  about: string;
  endpoint?: Endpoint;
  profile: ProfileConfig;
  /** What the user would need to use the offer, if it was not found on this machine. */
  lacks?: string;
}
