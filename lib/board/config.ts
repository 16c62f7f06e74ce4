import { z } from "zod";
import { budgetSchema } from "./budget";
import { amount, flag, listOf, name, nonBlank, oneOf, size, text, timeLimit, webAddress, wholeNumber } from "./fields";
import { DEFAULTS, SIZES } from "./limits";
import { sequentialSchema } from "./plan";
import { AGENT_PROGRAMS, PERMISSION_POLICIES } from "./profile";
import { APIS, PROVIDER_ALIASES, PROVIDER_NAMES } from "./providers";
import { retentionSchema } from "./retention";
import { writtenSandbox } from "./sandbox";
import { OCCASIONS, WEBHOOK_FORMATS } from "./webhook";

const variableName = z
  .string("must be text")
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");

const ADDRESS_ERROR = "must be HOST:PORT, such as 127.0.0.1:7233";
export const temporalAddress = z.string(ADDRESS_ERROR).regex(/^([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?$/i, ADDRESS_ERROR);

const PROGRAM_ERROR = "must be a list of the program and its arguments, such as [my-agent, --acp]";
const program = z.array(text(), PROGRAM_ERROR).min(1, PROGRAM_ERROR);

const command = nonBlank();

const priceSchema = z.strictObject({
  input: amount.describe("USD per million input tokens."),
  output: amount.describe("USD per million output tokens."),
  cached: amount.optional().describe("USD per million tokens read from the cache. Default: the price of input."),
  cacheWrite: amount.optional().describe("USD per million tokens written to the cache."),
});

const modelSchema = z.strictObject({
  context: wholeNumber(1).optional().describe("The model's context window, in tokens."),
  maxOutput: wholeNumber(1).optional().describe("The most tokens in one answer."),
  params: z
    .record(z.string(), z.json())
    .optional()
    .describe("Fields that are added to each request, such as temperature."),
});

const endpointSchema = z.strictObject({
  api: oneOf(...APIS)
    .optional()
    .describe("The protocol that the endpoint speaks. Default: openai, or the provider's own if there is no url."),
  provider: z
    .preprocess((value) => PROVIDER_ALIASES[String(value).toLowerCase()] ?? value, oneOf(...PROVIDER_NAMES))
    .optional()
    .describe("The provider whose prices and traits apply, if the address does not show it."),
  url: webAddress.optional().describe("The endpoint's address. Default: the provider's own."),
  keyEnv: variableName.optional().describe("The name of the variable that holds the endpoint's key."),
  requests: wholeNumber(1).optional().describe("The most requests that may be in flight at once."),
  requestsPerMinute: wholeNumber(1).optional().describe("The most requests in a minute."),
  tokensPerMinute: wholeNumber(1).optional().describe("The most tokens in a minute."),
  timeout: timeLimit
    .optional()
    .describe(
      `The longest that the endpoint may be silent during a request. Default: ${DEFAULTS.requestTimeout / 60}m.`,
    ),
  free: flag.optional().describe("True if its models cost nothing."),
  prices: z.record(z.string(), priceSchema).optional().describe("Prices, by the model's name."),
  models: z.record(z.string(), modelSchema).optional().describe("Settings, by the model's name."),
});

const mcpServerSchema = z.strictObject({
  command: program.optional().describe("The program and its arguments."),
  env: listOf(variableName).optional().describe("The names of the variables that the program gets."),
  sandbox: flag.optional().describe("Whether the built-in agent starts it in the run's sandbox. Default: true."),
  url: webAddress.optional().describe("The server's address, in place of a command."),
  keyEnv: variableName.optional().describe("The name of the variable that holds the server's bearer token."),
});

export function isWebAddress(value: string | undefined): boolean {
  return webAddress.safeParse(value).success;
}

const webhookSchema = z
  .strictObject({
    url: text().optional().describe("The address that messages are posted to."),
    urlEnv: variableName.optional().describe("The name of the variable that holds the address, in place of url."),
    secretEnv: variableName.optional().describe("The name of the variable that holds the signing secret."),
    format: oneOf(...WEBHOOK_FORMATS)
      .optional()
      .describe("The shape of the body. Default: json."),
    on: listOf(oneOf(...OCCASIONS))
      .optional()
      .describe("The occasions on which a message is sent. Default: all."),
    boards: listOf(name(SIZES.keyCharacters)).optional().describe("The boards that it reports on. Default: all."),
  })
  // The address may be a secret, and a fault in the field itself would quote it.
  .refine(({ url, urlEnv }) => urlEnv !== undefined || isWebAddress(url), {
    path: ["url"],
    error: 'must be an address that starts with http:// or https://, unless "urlEnv" names a variable that holds one',
  });

const inheritedSchema = z.strictObject({
  model: name(SIZES.keyCharacters)
    .optional()
    .describe("The model, written endpoint/model, or an agent program's own name for one."),
  // A malformed chain is a warning and not a fault, so it is read by lib/config/fallback.ts rather than here.
  fallback: z
    .unknown()
    .optional()
    .describe("The models to try when the first cannot answer. Null inherits, and [] means none."),
  tools: listOf(name(SIZES.keyCharacters))
    .optional()
    .describe("What the agent may use: read, write, shell, delegate, or the name of an MCP server."),
  prompt: text().optional().describe("The agent's standing instructions."),
  promptFile: text().optional().describe("A file that holds the prompt. A relative path starts at the config."),
  constraints: text().optional().describe("Rules that the worker reads just before the card's text."),
  maxTurns: wholeNumber(1)
    .optional()
    .describe(`The most requests to the model in one attempt. Default: ${DEFAULTS.maxTurns}.`),
  permissions: oneOf(...PERMISSION_POLICIES)
    .optional()
    .describe("What an agent program may do without asking. Default: all in a sandbox, and otherwise edits."),
  budget: budgetSchema.optional().describe("The most that one card may spend."),
  proxy: webAddress.optional().describe("An HTTP proxy for the profile's requests and processes."),
  env: listOf(variableName)
    .optional()
    .describe("The names of the server's variables that the profile's processes get."),
  queue: name(SIZES.keyCharacters)
    .optional()
    .describe("The profile's cards run on the machines that serve this queue."),
  sandbox: writtenSandbox
    .optional()
    .describe("Whether the profile's processes are confined, or what else they may reach."),
  attempts: wholeNumber(1)
    .optional()
    .describe(
      `How many failed runs fail the card. Default: ${DEFAULTS.agentAttempts}, or ${DEFAULTS.commandAttempts} for a command.`,
    ),
  timeout: timeLimit.optional().describe(`The longest that one run may take. Default: ${DEFAULTS.timeout / 3600}h.`),
  stall: timeLimit
    .optional()
    .describe(
      `The longest that a run may be silent. Default: ${DEFAULTS.agentStall / 60}m, or no limit for a command.`,
    ),
  workers: wholeNumber(1).optional().describe("The most cards of this profile that run at once, across all swarms."),
  check: command.optional().describe("The check for the profile's cards that have none of their own."),
  delegates: listOf(name(SIZES.keyCharacters))
    .optional()
    .describe("The profiles that it may delegate to. Default: all."),
  delegation: sequentialSchema.optional().describe("How the children of the profile's cards run."),
});

const profileSchema = inheritedSchema.extend({
  description: text()
    .optional()
    .describe("What the profile is good for. People see it, and so do agents that delegate."),
  agent: oneOf(...AGENT_PROGRAMS)
    .optional()
    .describe("The agent program that does the profile's cards."),
  acp: program.optional().describe("Any program that speaks the Agent Client Protocol, with its arguments."),
  command: text().optional().describe("The shell command that does the profile's cards."),
  external: flag.optional().describe("True if outside workers claim the profile's cards over the API."),
  lease: timeLimit
    .optional()
    .describe(`The longest silence between an external worker's heartbeats. Default: ${DEFAULTS.lease}s.`),
});

const delegationSchema = sequentialSchema.extend({
  model: name(SIZES.keyCharacters).optional().describe("The model of children that name no profile."),
  fallback: z.unknown().optional().describe("The models that children fall back to. Null inherits, and [] means none."),
  maxDepth: wholeNumber(0)
    .optional()
    .describe(`How deep delegation goes. A plan's cards are at depth 0. Default: ${DEFAULTS.maxDepth}.`),
  maxBatch: wholeNumber(1).optional().describe(`The most tasks in one call. Default: ${DEFAULTS.maxBatch}.`),
  maxCards: wholeNumber(0)
    .optional()
    .describe(`The most cards that agents and \`each\` may add to a swarm. Default: ${DEFAULTS.maxCards}.`),
});

const temporalSchema = z.strictObject({
  address: temporalAddress.describe("The Temporal server, as HOST:PORT."),
  namespace: name(SIZES.keyCharacters)
    .optional()
    .describe("The namespace, which must exist already. Default: default."),
  keyEnv: variableName.optional().describe("The name of the variable that holds an API key. It turns TLS on."),
  tls: flag.optional().describe("Whether to connect with TLS. Default: only if a key or a certificate is given."),
  caFile: text().optional().describe("The file of the authority that signed the server's certificate."),
  certFile: text().optional().describe("The file of this machine's certificate, for mutual TLS."),
  keyFile: text().optional().describe("The file of this machine's private key, for mutual TLS."),
  serverName: text().optional().describe("The name in the server's certificate. Default: the host in the address."),
  heartbeat: timeLimit
    .refine((seconds) => seconds >= 1, "must be at least a second")
    .optional()
    .describe(`A machine that is silent for this long loses its runs. Default: ${DEFAULTS.heartbeat}s.`),
  gitRemote: text()
    .optional()
    .describe("The name or URL of the remote that worktrees travel through. Default: origin."),
});

export const configSchema = z.strictObject({
  limits: z
    .strictObject({
      workers: wholeNumber(1).optional().describe(`The most runs that are live at once. Default: ${DEFAULTS.workers}.`),
      tools: wholeNumber(1).optional().describe(`The most tool calls in flight at once. Default: ${DEFAULTS.tools}.`),
      reviews: wholeNumber(1)
        .optional()
        .describe("While this many cards await a person's review, no new card that needs one starts."),
      freeMemory: size
        .optional()
        .describe(
          `The memory that a new run must leave free. 0 turns the limit off. Default: ${DEFAULTS.freeMemoryShare * 100}% of the machine's.`,
        ),
      freeDisk: size
        .optional()
        .describe(
          `The disk space that a new worktree must leave free. 0 turns the limit off. Default: ${DEFAULTS.freeDiskBytes / 2 ** 30}GB, or ${DEFAULTS.freeDiskShare * 100}% of a smaller disk.`,
        ),
      requestsPerMinute: wholeNumber(1)
        .optional()
        .describe(`The most API requests that one token may make in a minute. Default: ${DEFAULTS.requestsPerMinute}.`),
    })
    .optional()
    .describe("How much runs at once."),
  sandbox: writtenSandbox
    .optional()
    .describe("The sandbox for cards, plans and profiles that set none. Default: on, where an agent can write."),
  endpoints: z.record(z.string(), endpointSchema).optional().describe("Model servers, by name."),
  mcpServers: z
    .record(z.string(), mcpServerSchema)
    .optional()
    .describe("MCP servers whose tools profiles may use, by name."),
  webhooks: z
    .record(z.string(), webhookSchema)
    .optional()
    .describe("Addresses that are told when work ends or needs a person, by name."),
  github: z
    .strictObject({ url: webAddress.optional().describe("The address of GitHub's API. Default: that of github.com.") })
    .optional()
    .describe("The GitHub that issues come from and pull requests go to."),
  checks: z.record(z.string(), command).optional().describe("Commands that cards may name as their check."),
  publicUrl: webAddress.optional().describe("The address of a proxy in front of the server. Links begin with it."),
  temporal: temporalSchema.optional().describe("The Temporal server that carries runs to other machines."),
  retention: retentionSchema
    .optional()
    .describe("How long finished swarms keep their logs, events and workspaces. Default: for ever."),
  defaults: inheritedSchema.optional().describe("Settings that every profile inherits."),
  delegation: delegationSchema.optional().describe("How cards hand out work."),
  profiles: z.record(z.string(), profileSchema).optional().describe("Kinds of worker, by name."),
});

export type Config = z.output<typeof configSchema>;
export type Endpoint = z.output<typeof endpointSchema>;
export type McpServerConfig = z.output<typeof mcpServerSchema>;
export type TemporalConfig = z.output<typeof temporalSchema>;
export type WebhookConfig = z.output<typeof webhookSchema>;
export type ProfileConfig = z.output<typeof profileSchema>;
