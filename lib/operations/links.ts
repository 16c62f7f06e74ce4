import type { Handlers } from "./call";

export const linkHandlers = {} satisfies Partial<Handlers>;
