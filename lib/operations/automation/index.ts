import type { Handlers } from "../call";

export const automationHandlers = {} satisfies Partial<Handlers>;
