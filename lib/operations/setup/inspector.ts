import type { Config } from "../../board/config";
import type { Offer } from "../../board/offer";
import type { Profile } from "../../board/profile";
import type { Finding } from "../../contract/setup";

/** What operations know of the logic behind `muster init` and `muster doctor`, which needs the runners. */
export interface Inspector {
  findOffers(): Promise<Offer[]>;
  /** The text of a config in which only the chosen offers are live. */
  firstConfig(offers: Offer[], chosen: string[]): Promise<string>;
  checkProfile(profile: Profile, config: Config): Promise<Finding[]>;
  checkEndpoint(name: string, config: Config): Promise<Finding>;
}
