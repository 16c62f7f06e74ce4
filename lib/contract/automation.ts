import type { Operation } from "./operation";

export const automationOperations = {} satisfies Record<string, Operation>;
