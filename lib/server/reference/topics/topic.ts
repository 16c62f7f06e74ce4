import type { Passage } from "../../../board/prose";
import type { OperationName } from "../../../contract";

export type RouteName = OperationName | "streamEvents";

/** Routes that belong together, and what a line of the contract is too short to say of them. */
export interface Topic {
  title: string;
  about?: Passage[];
  /** In the order in which they are shown. */
  routes: Partial<Record<RouteName, Passage[]>>;
  /** For input fields that the contract does not describe, by `field` or by `operation.field`. */
  fields?: Record<string, string>;
}

/** The rules of an operation are written once, with the command that a person would use. */
export const likeCommand = (name: string): string => `See \`muster ${name}\`.`;
