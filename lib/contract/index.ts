import type { z } from "zod";
import { archiveOperations } from "./archives";
import { boardOperations } from "./boards";
import { cardOperations } from "./cards";
import { changeOperations } from "./changes";
import { claimOperations } from "./claims";
import { delegationOperations } from "./delegations";
import { dropOperations } from "./drops";
import { editingOperations } from "./editing";
import { eventOperations } from "./events";
import { experimentOperations } from "./experiments";
import { fileOperations } from "./files";
import { fleetOperations } from "./fleet";
import { forecastOperations } from "./forecasts";
import { githubOperations } from "./github";
import { handoffOperations } from "./handoffs";
import { importOperations } from "./imports";
import { linkOperations } from "./links";
import { liveOperations } from "./live";
import { messageOperations } from "./messages";
import { overviewOperations } from "./overview";
import { placeOperations } from "./places";
import { planningOperations } from "./planning";
import { profileImportOperations } from "./profile-imports";
import { projectOperations } from "./projects";
import { reportOperations } from "./reports";
import { savedPlanOperations } from "./saved-plans";
import { scheduleOperations } from "./schedules";
import { setupOperations } from "./setup";
import { swarmOperations } from "./swarms";
import { tokenOperations } from "./tokens";
import { trashOperations } from "./trash";
import { updateOperations } from "./updates";
import { upkeepOperations } from "./upkeep";
import { webhookOperations } from "./webhooks";

export const contract = {
  ...swarmOperations,
  ...cardOperations,
  ...linkOperations,
  ...fileOperations,
  ...handoffOperations,
  ...messageOperations,
  ...eventOperations,
  ...delegationOperations,
  ...claimOperations,
  ...fleetOperations,
  ...dropOperations,
  ...editingOperations,
  ...trashOperations,
  ...updateOperations,
  ...experimentOperations,
  ...planningOperations,
  ...placeOperations,
  ...importOperations,
  ...forecastOperations,
  ...reportOperations,
  ...overviewOperations,
  ...liveOperations,
  ...archiveOperations,
  ...changeOperations,
  ...githubOperations,
  ...boardOperations,
  ...setupOperations,
  ...projectOperations,
  ...profileImportOperations,
  ...savedPlanOperations,
  ...scheduleOperations,
  ...webhookOperations,
  ...tokenOperations,
  ...upkeepOperations,
};

export type OperationName = keyof typeof contract;
export type InputOf<Name extends OperationName> = z.output<(typeof contract)[Name]["input"]>;
export type OutputOf<Name extends OperationName> = z.output<(typeof contract)[Name]["output"]>;

export const operationNames = Object.keys(contract) as OperationName[];
