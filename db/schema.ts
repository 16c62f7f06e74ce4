/* The meaning of each column is documented on the type of the same name in lib/board. */

export * from "./tables/access";
export * from "./tables/automation";
export * from "./tables/events";
export * from "./tables/experiments";
export * from "./tables/github";
export * from "./tables/graph";
export * from "./tables/holdups";
export * from "./tables/imports";
export * from "./tables/messages";
export * from "./tables/planning";
export * from "./tables/projects";
export * from "./tables/retention";
export * from "./tables/runs";
export * from "./tables/trash";
