import { savedPlanOperations } from "./saved-plans";
import { scheduleOperations } from "./schedules";
import { webhookOperations } from "./webhooks";

export const automationOperations = { ...savedPlanOperations, ...scheduleOperations, ...webhookOperations };
