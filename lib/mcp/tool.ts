import type { z } from "zod";
import { badInput, type Fault } from "../board/refusal";
import { A_MAPPING, check } from "../config/document/check";
import type { OperationName } from "../contract";
import type { Caller } from "./caller";

/** One call of a tool. */
export interface Visit extends Caller {
  /** Fires when nobody is left to hear the answer. It ends waits, and never the work. */
  signal: AbortSignal;
  report(progress: string): void;
}

export interface McpTool {
  name: string;
  /** It is offered to those who may call this. */
  operation: OperationName;
  description: string | ((caller: Caller) => Promise<string> | string);
  input: z.ZodObject;
  readOnly?: boolean;
  /** An error that it throws is the answer, so its message should say how to correct the call. */
  call(input: unknown, visit: Visit): Promise<string>;
}

interface Definition<Input extends z.ZodObject> extends Omit<McpTool, "input" | "call"> {
  input: Input;
  call(input: z.output<Input>, visit: Visit): Promise<string>;
}

export function mcpTool<Input extends z.ZodObject>(definition: Definition<Input>): McpTool {
  return {
    ...definition,
    async call(input, visit) {
      const { value, faults } = check(definition.input, input);
      if (!value || faults.length > 0) throw badInput(faults.map(inTermsOfJson));
      return definition.call(value, visit);
    },
  };
}

/** The check's messages are written for YAML. A model that is told about lines responds by sending text. */
function inTermsOfJson(fault: Fault): Fault {
  return { ...fault, message: fault.message.replace(A_MAPPING, "a JSON object") };
}
