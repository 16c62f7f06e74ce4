import { z } from "zod";
import { budgetSchema } from "./budget";
import { amount, flag, listOf, name, nonBlank, oneOf, size, text, timeLimit, webAddress, wholeNumber } from "./fields";
import { SIZES } from "./limits";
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
  cached: amount.optional().describe("USD per million tokens read from the cache."),
  cacheWrite: amount.optional().describe("USD per million tokens written to the cache."),
});

const modelSchema = z.strictObject({
  context: wholeNumber(1).optional().describe("Its context window, in tokens."),
  maxOutput: wholeNumber(1).optional().describe("The most tokens in one answer."),
  params: z.record(z.string(), z.json()).optional().describe("Sent with each request, such as temperature."),
});

const endpointSchema = z.strictObject({
  api: oneOf(...APIS)
    .optional()
    .describe("The protocol that it speaks. Default: openai or, with no url, the provider's own."),
  provider: z
    .preprocess((value) => PROVIDER_ALIASES[String(value).toLowerCase()] ?? value, oneOf(...PROVIDER_NAMES))
    .optional()
    .describe("Whose prices and traits apply, where the address does not tell."),
  url: webAddress.optional().describe("Its address. Default: the provider's own."),
  keyEnv: variableName.optional().describe("The variable that holds its key."),
  requests: wholeNumber(1).optional().describe("The most requests in flight."),
  requestsPerMinute: wholeNumber(1).optional().describe("The most requests in a minute."),
  tokensPerMinute: wholeNumber(1).optional().describe("The most tokens in a minute."),
  timeout: timeLimit.optional().describe("The longest that it may be silent. Default: 5m."),
  free: flag.optional().describe("Its models cost nothing."),
  prices: z.record(z.string(), priceSchema).optional().describe("By model."),
  models: z.record(z.string(), modelSchema).optional().describe("Settings, by model."),
});

const mcpServerSchema = z.strictObject({
  command: program.optional().describe("The program and its arguments."),
  env: listOf(variableName).optional().describe("The variables that the program gets."),
  url: webAddress.optional().describe("Its address, in place of a command."),
  keyEnv: variableName.optional().describe("The variable that holds its bearer token."),
});

export function isWebAddress(value: string | undefined): boolean {
  return webAddress.safeParse(value).success;
}

const webhookSchema = z
  .strictObject({
    url: text().optional().describe("Where to post."),
    urlEnv: variableName.optional().describe("The variable that holds the address."),
    secretEnv: variableName.optional().describe("The variable that holds the signing secret."),
    format: oneOf(...WEBHOOK_FORMATS)
      .optional()
      .describe("The shape of the body."),
    on: listOf(oneOf(...OCCASIONS))
      .optional()
      .describe("The occasions on which it is called."),
    boards: listOf(name(SIZES.keyCharacters)).optional().describe("Only for these boards."),
  })
  // The address may be a secret, and a fault in the field itself would quote it.
  .refine(({ url, urlEnv }) => urlEnv !== undefined || isWebAddress(url), {
    path: ["url"],
    error: 'must be an address that starts with http:// or https://, unless "urlEnv" names a variable that holds one',
  });

const inheritedSchema = z.strictObject({
  model: name(SIZES.keyCharacters).optional().describe("endpoint/model, or an agent program's own model."),
  // A malformed chain is a warning and not a fault, so it is read by lib/config/fallback.ts rather than here.
  fallback: z.unknown().optional().describe("The models to fall back to. Null inherits, and [] is none."),
  tools: listOf(name(SIZES.keyCharacters))
    .optional()
    .describe("read, write, shell, delegate, or the name of an MCP server."),
  prompt: text().optional().describe("The persona."),
  promptFile: text().optional().describe("A file that holds the persona, relative to the config."),
  constraints: text().optional().describe("Put just ahead of the card's text."),
  maxTurns: wholeNumber(1).optional().describe("Requests to the model in one attempt. Default: 40."),
  permissions: oneOf(...PERMISSION_POLICIES)
    .optional()
    .describe("What an agent program may do without asking. Default: all in a sandbox, and otherwise edits."),
  budget: budgetSchema.optional().describe("The most that one card may spend."),
  proxy: webAddress.optional().describe("An HTTP proxy for its requests and processes."),
  env: listOf(variableName).optional().describe("Names of the server's variables that its processes get."),
  queue: name(SIZES.keyCharacters).optional().describe("Its cards run on the machines that serve this queue."),
  sandbox: writtenSandbox.optional().describe("Whether its processes are confined, or what they may reach besides."),
  attempts: wholeNumber(1).optional().describe("Tries in all."),
  timeout: timeLimit.optional().describe("The limit for one run. Default: 1h."),
  stall: timeLimit.optional().describe("The longest that a run may be silent."),
  workers: wholeNumber(1).optional().describe("The most of its cards that run at once."),
  check: command.optional().describe("The check of the cards that have none."),
  delegates: listOf(name(SIZES.keyCharacters))
    .optional()
    .describe("The profiles that it may delegate to. Default: all."),
  delegation: sequentialSchema.optional().describe("How its children run."),
});

const profileSchema = inheritedSchema.extend({
  description: text().optional().describe("Shown to people, and to agents that delegate."),
  agent: oneOf(...AGENT_PROGRAMS)
    .optional()
    .describe("The agent program that does its cards."),
  acp: program.optional().describe("Any ACP program, and its arguments."),
  command: text().optional().describe("The shell command that does its cards."),
  external: flag.optional().describe("Outside workers claim its cards."),
  lease: timeLimit.optional().describe("The longest silence between an external worker's heartbeats."),
});

const delegationSchema = sequentialSchema.extend({
  model: name(SIZES.keyCharacters).optional().describe("The model of children that name no profile."),
  fallback: z.unknown().optional().describe("The chain of delegated children. Null inherits, and [] is none."),
  maxDepth: wholeNumber(0).optional().describe("How deep delegation goes. A plan's cards are depth 0. Default: 2."),
  maxBatch: wholeNumber(1).optional().describe("The most tasks in one call. Default: 50."),
  maxCards: wholeNumber(0).optional().describe("The most cards that agents may add to a swarm. Default: 500."),
});

const temporalSchema = z.strictObject({
  address: temporalAddress.describe("HOST:PORT of the Temporal server."),
  namespace: name(SIZES.keyCharacters).optional().describe("Default: default."),
  keyEnv: variableName.optional().describe("The variable that holds an API key. It turns TLS on."),
  tls: flag.optional().describe("Connect with TLS. Default: only if a key or a certificate is given."),
  caFile: text().optional().describe("The certificate of the authority that signed the server's."),
  certFile: text().optional().describe("This machine's certificate, for mutual TLS."),
  keyFile: text().optional().describe("The private key of that certificate."),
  serverName: text().optional().describe("The name in the server's certificate, if it is not the host's."),
  heartbeat: timeLimit
    .refine((seconds) => seconds >= 1, "must be at least a second")
    .optional()
    .describe("A machine that is silent for this long loses its runs. Default: 30s."),
  gitRemote: text()
    .optional()
    .describe("The name or URL of the remote that worktrees travel through. Default: origin."),
});

export const configSchema = z.strictObject({
  limits: z
    .strictObject({
      workers: wholeNumber(1).optional().describe("Live runs on the server. Default: 8."),
      tools: wholeNumber(1).optional().describe("Tool calls in flight. Default: 8."),
      reviews: wholeNumber(1).optional().describe("With this many cards in review, no more that need one start."),
      freeMemory: size
        .optional()
        .describe("No new run starts that would leave less. 0 turns it off. Default: a tenth of the machine's."),
      freeDisk: size
        .optional()
        .describe("No new worktree is made that would leave less. 0 turns it off. Default: 1GB, less on a small disk."),
      requestsPerMinute: wholeNumber(1)
        .optional()
        .describe("To the API, by each token but the home's own. Default: 30,000."),
    })
    .optional()
    .describe("How much runs at once."),
  sandbox: writtenSandbox
    .optional()
    .describe("For whatever sets none of its own. Default: on, where an agent can write."),
  endpoints: z.record(z.string(), endpointSchema).optional().describe("Model servers, by name."),
  mcpServers: z.record(z.string(), mcpServerSchema).optional().describe("Servers of tools for profiles, by name."),
  webhooks: z.record(z.string(), webhookSchema).optional().describe("Addresses to tell of what happens, by name."),
  github: z
    .strictObject({ url: webAddress.optional().describe("The address of its API. Default: github.com's.") })
    .optional()
    .describe("The GitHub that issues come from and pull requests go to."),
  checks: z.record(z.string(), command).optional().describe("Commands that cards may name as their check."),
  publicUrl: webAddress
    .optional()
    .describe("A further Host and Origin that the server accepts, and the base of links."),
  temporal: temporalSchema.optional().describe("What carries runs to other machines."),
  retention: retentionSchema.optional().describe("How long what is over is kept. Default: for ever."),
  defaults: inheritedSchema.optional().describe("What every profile inherits."),
  delegation: delegationSchema.optional().describe("How cards hand out work."),
  profiles: z.record(z.string(), profileSchema).optional().describe("Kinds of worker, by name."),
});

export type Config = z.output<typeof configSchema>;
export type Endpoint = z.output<typeof endpointSchema>;
export type McpServerConfig = z.output<typeof mcpServerSchema>;
export type TemporalConfig = z.output<typeof temporalSchema>;
export type WebhookConfig = z.output<typeof webhookSchema>;
export type ProfileConfig = z.output<typeof profileSchema>;
