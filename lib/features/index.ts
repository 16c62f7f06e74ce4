import { exportHandlers } from "./archives/export/handlers";
import { importArchive } from "./archives/import/handlers";
import { experimentHandlers } from "./experiments/handlers";
import { forecastHandlers } from "./forecast/handlers";
import { githubHandlers } from "./github/handlers";
import { profileImportHandlers } from "./import-profiles/handlers";
import { importHandlers } from "./import-tasks/handlers";
import { listLiveRuns } from "./live/handlers";
import { overviewHandlers } from "./overview/handlers";
import { placeHandlers } from "./places/handlers";
import { plannerHandlers } from "./planner/handlers";
import { reportHandlers } from "./reports/handlers";
import { forecastSavedPlan } from "./saved-plans/forecast-plan";
import { savedPlanHandlers } from "./saved-plans/handlers";
import { savePlan } from "./saved-plans/save-plan";
import { startPlan } from "./saved-plans/start-plan";
import { scheduleHandlers } from "./schedules/handlers";
import { setupHandlers } from "./setup/handlers";
import { templateHandlers } from "./templates/handlers";
import { tokenHandlers } from "./tokens/handlers";
import { trashHandlers } from "./trash/handlers";
import { backupHandlers } from "./upkeep/backup-handlers";
import { retentionHandlers } from "./upkeep/retention-handlers";
import { webhookHandlers } from "./webhooks/handlers";

export { addDraft as useOutput } from "./planner/handlers";

export const featureHandlers = {
  ...exportHandlers,
  importArchive,
  ...experimentHandlers,
  ...forecastHandlers,
  ...githubHandlers,
  ...profileImportHandlers,
  ...importHandlers,
  listLiveRuns,
  ...overviewHandlers,
  ...placeHandlers,
  ...plannerHandlers,
  ...reportHandlers,
  ...savedPlanHandlers,
  forecastSavedPlan,
  savePlan,
  startPlan,
  ...scheduleHandlers,
  ...setupHandlers,
  ...templateHandlers,
  ...tokenHandlers,
  ...trashHandlers,
  ...backupHandlers,
  ...retentionHandlers,
  ...webhookHandlers,
};
