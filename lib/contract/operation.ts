import { z } from "zod";
import type { Actor } from "../board/event";

/** One thing that Muster can be asked. The routes, the OpenAPI document and the client are all made from these. */
export interface Operation {
  description: string;
  method: "GET" | "POST";
  /** `:name` stands for the input field of that name. */
  path: string;
  roles: Actor["role"][] | "anyone";
  input: z.ZodObject;
  /**
   * An input field that is the whole request body, such as a plan. Its handler checks it, so that faults of form and
   * of meaning are reported together. An `exact` one is written by a program, and no number in it is taken for a name.
   */
  document?: { field: string; schema: z.ZodType; exact?: true };
  output: z.ZodType;
  creates?: true;
  /** Its output may be null, which is a 204. */
  mayBeEmpty?: true;
  /** It takes the token of a run that has ended, in order to say how that ended. */
  outlivesRun?: true;
  /** The board sets its pace, so it does not count against its token's rate. */
  unrationed?: true;
}

/** The usual shape of a verb, for a file that defines several alike. */
export function post<Input extends z.ZodObject, Output extends z.ZodType>(
  path: string,
  roles: Operation["roles"],
  description: string,
  input: Input,
  output: Output,
) {
  return { description, method: "POST", path, roles, input, output } satisfies Operation;
}

/** The output of an operation that answers with a file's bytes, in place of JSON. */
export const FILE = z.instanceof(Blob);

/* The usual lists of roles. A token is further held to its boards and profiles, and an agent to its own swarms. */
export const OWNERS: Actor["role"][] = ["owner"];
export const CREATORS: Actor["role"][] = ["owner", "agent"];
export const APPROVERS: Actor["role"][] = ["owner", "reviewer"];
export const READERS: Actor["role"][] = ["owner", "agent", "reviewer"];

export function isOpenTo(roles: Operation["roles"], role: Actor["role"]): boolean {
  return roles === "anyone" || roles.includes(role);
}

export const IDEMPOTENCY_HEADER = "Idempotency-Key";

export type Place = "path" | "header" | "document" | "query" | "body";

/** Where an input field travels in an HTTP request. */
export function placeOf(operation: Operation, field: string): Place {
  if (operation.path.split("/").includes(`:${field}`)) return "path";
  if (field === "idempotencyKey") return "header";
  if (field === operation.document?.field) return "document";
  return operation.method === "GET" || operation.document ? "query" : "body";
}
