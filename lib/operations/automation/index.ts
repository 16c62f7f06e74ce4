import type { Handlers } from "../call";
import { savePlan } from "./save-plan";
import { savedPlanHandlers } from "./saved-plans";
import { scheduleHandlers } from "./schedules";
import { startPlan } from "./start-plan";
import { webhookHandlers } from "./webhooks";

export const automationHandlers = {
  ...savedPlanHandlers,
  ...scheduleHandlers,
  ...webhookHandlers,
  savePlan,
  startPlan,
} satisfies Partial<Handlers>;
