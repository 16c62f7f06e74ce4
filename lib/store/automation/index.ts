import type { Database } from "../../../db/connection";
import { deliveryQueries } from "./deliveries";
import { firingQueries } from "./firings";
import { needWatchQueries } from "./need-watches";
import { outboxCursorQueries } from "./outbox-cursor";
import { savedPlanQueries } from "./saved-plans";
import { scheduleQueries } from "./schedules";

export function automationQueries(db: Database) {
  return {
    savedPlans: savedPlanQueries(db),
    schedules: scheduleQueries(db),
    firings: firingQueries(db),
    deliveries: deliveryQueries(db),
    outboxCursor: outboxCursorQueries(db),
    needWatches: needWatchQueries(db),
  };
}
