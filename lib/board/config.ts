import { z } from "zod";
import { budgetSchema } from "./budget";
import { amount, flag, listOf, name, oneOf, text, timeLimit, wholeNumber } from "./fields";
import { SIZES } from "./limits";
import { sequentialSchema } from "./plan";
import { AGENT_PROGRAMS, PERMISSION_POLICIES } from "./profile";
import { OCCASIONS, WEBHOOK_FORMATS } from "./webhook";

const variableName = z
  .string("must be text")
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");

const webAddress = z.url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://" });

const PROGRAM_ERROR = "must be a list of the program and its arguments, such as [my-agent, --acp]";
const program = z.array(text(), PROGRAM_ERROR).min(1, PROGRAM_ERROR);

const command = text().refine((value) => value.trim() !== "", "must not be empty");

const priceSchema = z.strictObject({
  input: amount,
  output: amount,
  cached: amount.optional(),
  cacheWrite: amount.optional(),
});

const modelSchema = z.strictObject({
  context: wholeNumber(1).optional(),
  maxOutput: wholeNumber(1).optional(),
  params: z.record(z.string(), z.json()).optional(),
});

const endpointSchema = z.strictObject({
  api: oneOf("openai", "openai-responses", "anthropic", "google").optional(),
  url: webAddress.optional(),
  keyEnv: variableName.optional(),
  requests: wholeNumber(1).optional(),
  requestsPerMinute: wholeNumber(1).optional(),
  tokensPerMinute: wholeNumber(1).optional(),
  timeout: timeLimit.optional(),
  free: flag.optional(),
  prices: z.record(z.string(), priceSchema).optional(),
  models: z.record(z.string(), modelSchema).optional(),
});

const mcpServerSchema = z.strictObject({
  command: program.optional(),
  env: listOf(variableName).optional(),
  url: webAddress.optional(),
  keyEnv: variableName.optional(),
});

export function isWebAddress(value: string | undefined): boolean {
  return webAddress.safeParse(value).success;
}

const webhookSchema = z
  .strictObject({
    url: text().optional(),
    urlEnv: variableName.optional(),
    secretEnv: variableName.optional(),
    format: oneOf(...WEBHOOK_FORMATS).optional(),
    on: listOf(oneOf(...OCCASIONS)).optional(),
    boards: listOf(name(SIZES.keyCharacters)).optional(),
  })
  // The address may be a secret, and a fault in the field itself would quote it.
  .refine(({ url, urlEnv }) => urlEnv !== undefined || isWebAddress(url), {
    path: ["url"],
    error: 'must be an address that starts with http:// or https://, unless "urlEnv" names a variable that holds one',
  });

const inheritedSchema = z.strictObject({
  model: name(SIZES.keyCharacters).optional(),
  // A malformed chain is a warning and not a fault, so it is read by lib/config/fallback.ts rather than here.
  fallback: z.unknown().optional(),
  tools: listOf(name(SIZES.keyCharacters)).optional(),
  prompt: text().optional(),
  promptFile: text().optional(),
  constraints: text().optional(),
  maxTurns: wholeNumber(1).optional(),
  permissions: oneOf(...PERMISSION_POLICIES).optional(),
  budget: budgetSchema.optional(),
  proxy: webAddress.optional(),
  env: listOf(variableName).optional(),
  attempts: wholeNumber(1).optional(),
  timeout: timeLimit.optional(),
  stall: timeLimit.optional(),
  workers: wholeNumber(1).optional(),
  check: command.optional(),
  delegates: listOf(name(SIZES.keyCharacters)).optional(),
  delegation: sequentialSchema.optional(),
});

const profileSchema = inheritedSchema.extend({
  description: text().optional(),
  agent: oneOf(...AGENT_PROGRAMS).optional(),
  acp: program.optional(),
  command: text().optional(),
  external: flag.optional(),
  lease: timeLimit.optional(),
});

const delegationSchema = sequentialSchema.extend({
  model: name(SIZES.keyCharacters).optional(),
  fallback: z.unknown().optional(),
  maxDepth: wholeNumber(0).optional(),
  maxBatch: wholeNumber(1).optional(),
  maxCards: wholeNumber(0).optional(),
});

export const configSchema = z.strictObject({
  limits: z
    .strictObject({
      workers: wholeNumber(1).optional(),
      tools: wholeNumber(1).optional(),
      reviews: wholeNumber(1).optional(),
    })
    .optional(),
  endpoints: z.record(z.string(), endpointSchema).optional(),
  mcpServers: z.record(z.string(), mcpServerSchema).optional(),
  webhooks: z.record(z.string(), webhookSchema).optional(),
  checks: z.record(z.string(), command).optional(),
  publicUrl: webAddress.optional(),
  defaults: inheritedSchema.optional(),
  delegation: delegationSchema.optional(),
  profiles: z.record(z.string(), profileSchema).optional(),
});

export type Config = z.output<typeof configSchema>;
export type Endpoint = z.output<typeof endpointSchema>;
export type Api = NonNullable<Endpoint["api"]>;
export type McpServerConfig = z.output<typeof mcpServerSchema>;
export type WebhookConfig = z.output<typeof webhookSchema>;
export type ProfileConfig = z.output<typeof profileSchema>;
