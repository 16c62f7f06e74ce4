import { z } from "zod";
import { amount, flag, listOf, name, oneOf, text, timeLimit, wholeNumber } from "./fields";
import { SIZES } from "./limits";

const variableName = z
  .string("must be text")
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");

const webAddress = z.url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://" });

const priceSchema = z.strictObject({ input: amount, output: amount, cached: amount.optional() });

const modelSchema = z.strictObject({
  context: wholeNumber(1).optional(),
  maxOutput: wholeNumber(1).optional(),
  params: z.record(z.string(), z.json()).optional(),
});

const endpointSchema = z.strictObject({
  api: oneOf("openai").optional(),
  url: webAddress,
  keyEnv: variableName.optional(),
  free: flag.optional(),
  prices: z.record(z.string(), priceSchema).optional(),
  models: z.record(z.string(), modelSchema).optional(),
});

const inheritedSchema = z.strictObject({
  model: name(SIZES.keyCharacters).optional(),
  prompt: text().optional(),
  constraints: text().optional(),
  env: listOf(variableName).optional(),
  attempts: wholeNumber(1).optional(),
  timeout: timeLimit.optional(),
  stall: timeLimit.optional(),
  workers: wholeNumber(1).optional(),
});

const profileSchema = inheritedSchema.extend({
  description: text().optional(),
  command: text().optional(),
});

export const configSchema = z.strictObject({
  limits: z.strictObject({ workers: wholeNumber(1).optional() }).optional(),
  endpoints: z.record(z.string(), endpointSchema).optional(),
  publicUrl: webAddress.optional(),
  defaults: inheritedSchema.optional(),
  profiles: z.record(z.string(), profileSchema).optional(),
});

export type Config = z.output<typeof configSchema>;
export type Endpoint = z.output<typeof endpointSchema>;
export type Price = z.output<typeof priceSchema>;
export type ProfileConfig = z.output<typeof profileSchema>;
