import { z } from "zod";
import { messageOf } from "../board/refusal";
import { check } from "../config/document/check";
import type { Mask } from "../system/masking/mask";

export interface ToolResult {
  text: string;
  /** The text then says how to correct the call. */
  failed?: boolean;
}

/** Something that an agent can call. */
export interface Tool {
  name: string;
  description: string;
  /** What the reference says of it besides, one fact to an item. No model is sent this. */
  details?: string[];
  /** JSON Schema. */
  inputSchema: Record<string, unknown>;
  /** It changes things that other calls may depend on, so it runs alone, in its turn. */
  exclusive?: boolean;
  /** One line about a call, for people: "Read src/app.ts". */
  describe(input: unknown): string | Promise<string>;
  /** Whether a call is well formed, if that can be told without making it. */
  accepts?(input: unknown): boolean;
  /** Never rejects: a failure is a result, which the agent reads. */
  call(input: unknown, signal: AbortSignal): Promise<ToolResult>;
}

interface Definition<Input extends z.ZodObject> extends Pick<Tool, "name" | "description" | "details" | "exclusive"> {
  input: Input;
  describe(input: z.output<Input>): string;
  /** An error that it throws becomes a failed result, so its message should say how to correct the call. */
  call(input: z.output<Input>, signal: AbortSignal): Promise<ToolResult | string> | ToolResult | string;
}

export function defineTool<Input extends z.ZodObject>({ input: schema, ...definition }: Definition<Input>): Tool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, { io: "input", override: withoutBounds });
  return {
    ...definition,
    inputSchema,
    accepts: (input) => check(schema, input).faults.length === 0,
    describe(input) {
      const { value } = check(schema, input);
      return value ? definition.describe(value) : definition.name;
    },
    async call(input, signal) {
      const { value, faults } = check(schema, input);
      if (!value || faults.length > 0) return { text: faults.map(({ message }) => message).join("\n"), failed: true };
      try {
        const result = await definition.call(value, signal);
        return typeof result === "string" ? { text: result } : result;
      } catch (error) {
        return { text: messageOf(error), failed: true };
      }
    },
  };
}

/** The same tool, with no secret in its results. */
export function withMaskedResults(tool: Tool, secrets: { mask: Mask }): Tool {
  return {
    ...tool,
    async call(input, signal) {
      const result = await tool.call(input, signal);
      return { ...result, text: secrets.mask.text(result.text) };
    },
  };
}

/** The call is checked anyway. In a schema, these only take up a small model's context and trip its server's grammar. */
function withoutBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.pattern;
  delete jsonSchema.minLength;
  delete jsonSchema.maxLength;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
