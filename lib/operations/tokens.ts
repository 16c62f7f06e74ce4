import type { Handlers } from "./call";

export const tokenHandlers = {} satisfies Partial<Handlers>;
