import type { Operation } from "./operation";

export const tokenOperations = {} satisfies Record<string, Operation>;
