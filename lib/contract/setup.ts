import { z } from "zod";
import { name, text } from "../board/fields";
import { SIZES } from "../board/limits";
import { type Operation, OWNERS, post } from "./operation";

/** Stands in for the part of a value that may be a secret. */
export const HIDDEN = "•••";

const settingsSchema = z.record(z.string(), z.unknown());
const entriesSchema = z.array(z.object({ name: z.string(), settings: settingsSchema }));

const configViewSchema = z
  .object({
    path: z.string(),
    version: z.string().describe("Send it with an edit, which is refused with 409 if the file has changed since."),
    limits: settingsSchema,
    delegation: settingsSchema,
    temporal: settingsSchema,
    retention: settingsSchema,
    profiles: entriesSchema,
    endpoints: entriesSchema,
    webhooks: entriesSchema,
  })
  .meta({ id: "ConfigView" });

const findingSchema = z.object({ ok: z.boolean(), text: z.string().describe("A problem's text ends with its fix.") });

const offerSchema = z.object({
  name: z.string(),
  about: z.string(),
  lacks: z.string().nullable().describe("What it would take, if there is no sign of it on the server's machine."),
  url: z.string().nullable().describe("The address that it assumes, if it is a server of your own."),
  model: z.string().nullable().describe("The model that it assumes, as its endpoint names it."),
});

const useSchema = z.object({
  by: z.string().describe('What names it, such as: the schedule "nightly".'),
  blocks: z.boolean().describe("It must be changed first. Any other use is overruled by `force`."),
});

export type Use = z.infer<typeof useSchema>;
export type Settings = z.infer<typeof settingsSchema>;
export type ConfigView = z.infer<typeof configViewSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type OfferView = z.infer<typeof offerSchema>;

const version = z.string("must be the version that came with the config");
const entry = name(SIZES.keyCharacters);
const set = settingsSchema.describe("Keys as the config has them. Null removes one, and those left out stay.");
const strict = z
  .boolean()
  .optional()
  .describe('Refuse an edit that leaves a key without effect, such as "prices" beside "free". Default: only warn.');
const force = z.boolean().optional().describe("Remove it although schedules, plans, templates or swarms name it.");

function edit<Fields extends z.ZodRawShape>(path: string, description: string, fields: Fields) {
  return post(`/api/config/${path}`, OWNERS, description, z.strictObject({ version, ...fields }), configViewSchema);
}

function uses(path: string, description: string) {
  const [input, output] = [z.strictObject({ name: entry }), z.object({ uses: z.array(useSchema) })];
  return { description, method: "GET", path: `/api/config/${path}`, roles: OWNERS, input, output } as const;
}

function trial(path: string, description: string) {
  const output = z.object({ findings: z.array(findingSchema) });
  return post(`/api/config/${path}`, OWNERS, description, z.strictObject({ name: entry }), output);
}

export const setupOperations = {
  getConfig: {
    description: "Read the sections of the config that can be edited here, as the file has them, with secrets hidden.",
    method: "GET",
    path: "/api/config",
    roles: OWNERS,
    input: z.strictObject({}),
    output: configViewSchema,
  },
  setLimits: edit("limits", "Change the server's limits.", { set, strict }),
  setDelegation: edit("delegation", "Change how agents may delegate.", { set, strict }),
  setTemporal: edit("temporal", "Change how the board reaches Temporal.", { set, strict }),
  setRetention: edit("retention", "Change how long old swarms are kept.", { set, strict }),
  addProfile: edit("profiles", "Add a profile to the config.", { name: entry, set, strict }),
  editProfile: edit("profiles/:name", "Change some of a profile's keys.", { name: entry, set, strict }),
  listProfileUses: uses("profiles/:name/uses", "List everything that uses a profile."),
  removeProfile: edit("profiles/:name/remove", "Remove a profile from the config.", { name: entry, force }),
  testProfile: trial(
    "profiles/:name/test",
    "Run the checks of `muster doctor` on a profile. Each model is asked for one tool call.",
  ),
  addEndpoint: edit("endpoints", "Add an endpoint to the config.", { name: entry, set, strict }),
  editEndpoint: edit("endpoints/:name", "Change some of an endpoint's keys.", { name: entry, set, strict }),
  listEndpointUses: uses("endpoints/:name/uses", "List everything that uses an endpoint."),
  removeEndpoint: edit("endpoints/:name/remove", "Remove an endpoint from the config.", { name: entry, force }),
  testEndpoint: trial("endpoints/:name/test", "Ask an endpoint for its models. No tokens are spent."),
  addWebhook: edit("webhooks", "Add a webhook to the config.", { name: entry, set, strict }),
  editWebhook: edit("webhooks/:name", "Change some of a webhook's keys.", { name: entry, set, strict }),
  removeWebhook: edit("webhooks/:name/remove", "Remove a webhook from the config.", { name: entry }),
  listOffers: {
    description: "List the ways to run agents that `muster init` would offer.",
    method: "GET",
    path: "/api/config/offers",
    roles: OWNERS,
    input: z.strictObject({}),
    output: z.object({ offers: z.array(offerSchema) }),
  },
  acceptOffer: post(
    "/api/config/offers/:name/accept",
    OWNERS,
    "Put an offer's profile and endpoint in the config, which is made if need be. No entry that it has is changed.",
    z.strictObject({
      version,
      name: entry,
      url: text().optional().describe("In place of the offer's."),
      model: entry.optional().describe("In place of the offer's."),
      free: z.boolean().optional().describe("Whether a server of your own costs nothing. Default: true."),
    }),
    configViewSchema.extend({ profile: z.string().describe("The offer's name, with a number if that was taken.") }),
  ),
} satisfies Record<string, Operation>;
