import type { ModelChoice } from "../../config/models";
import type { Budgets } from "../../gateway/budgets";
import type { Clock } from "../../system/clock";
import type { Job } from "../runner";
import type { PreparedProgram, Site } from "../site";

/** What one run's talk with its program works with. */
export interface Setting {
  job: Job;
  site: Site;
  prepared: PreparedProgram;
  /** The model that its requests go to through the gateway. Absent on the user's own login. */
  choice: ModelChoice | undefined;
  budgets: Budgets;
  clock: Clock;
}
