import type { Operation } from "./operation";

export const linkOperations = {} satisfies Record<string, Operation>;
