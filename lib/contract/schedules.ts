import { z } from "zod";
import { name, oneOf, text } from "../board/fields";
import { SIZES } from "../board/limits";
import { handle, inputValuesSchema } from "../board/saved-plan";
import { firingSchema, MISSED_RULES, OVERLAP_RULES } from "../board/schedule";
import { historyPaging } from "./history";
import { next } from "./inputs";
import { APPROVERS, type Operation, OWNERS, post } from "./operation";

export const TIMES_SHOWN = 5;

const scheduleSchema = z
  .object({
    name: z.string(),
    plan: z.string().describe("The saved plan that it starts."),
    board: z.string(),
    cron: z.string(),
    timeZone: z.string(),
    inputs: z.record(z.string(), z.string()).describe("The values of the plan's inputs."),
    overlap: z.enum(OVERLAP_RULES).describe("What it does while its last swarm still runs."),
    missed: z.enum(MISSED_RULES),
    paused: z.boolean(),
    next: z.array(z.number()).describe(`Its next ${TIMES_SHOWN} times. None while it is paused.`),
    problem: z.string().nullable().describe("Why it could not start now, such as a profile that is gone."),
    last: firingSchema.nullable(),
  })
  .meta({ id: "Schedule" });

export type FiringView = z.infer<typeof firingSchema>;
export type ScheduleView = z.infer<typeof scheduleSchema>;

const named = z.strictObject({ name: z.string() });

const written = z.strictObject({
  name: handle,
  plan: name(SIZES.keyCharacters).describe("The name of a saved plan."),
  cron: name(SIZES.keyCharacters).describe("Minute, hour, day, month and weekday; or a word such as @daily."),
  timeZone: name(SIZES.keyCharacters).optional().describe("An IANA name. Default: the server's zone."),
  inputs: inputValuesSchema.optional(),
  overlap: oneOf(...OVERLAP_RULES)
    .optional()
    .describe("For a time that comes while its last swarm is running or paused. Default: skip."),
  missed: oneOf(...MISSED_RULES)
    .optional()
    .describe("For times that passed while Muster was down or asleep. Default: run, once for them all."),
});

function scheduleVerb(verb: string, description: string) {
  return post(`/api/schedules/:name/${verb}`, OWNERS, description, named, scheduleSchema);
}

export const scheduleOperations = {
  saveSchedule: {
    description:
      "Have a saved plan start at set times. A schedule of the same name goes to the trash, and its firings are kept.",
    method: "POST",
    path: "/api/schedules/:name",
    roles: OWNERS,
    input: written,
    output: scheduleSchema.extend({ replaced: z.boolean().describe("A schedule had this name, and is in the trash.") }),
  },
  editSchedule: post(
    "/api/schedules/:name/edit",
    OWNERS,
    "Change some of a schedule's settings. Those that are left out stay as they are, whatever their default.",
    written.partial({ plan: true, cron: true }).extend({
      inputs: z.record(z.string(), text().nullable()).optional().describe("Null removes one, and those left out stay."),
    }),
    scheduleSchema,
  ),
  listSchedules: {
    description: "List the schedules, with their next times and their latest firings.",
    method: "GET",
    path: "/api/schedules",
    roles: APPROVERS,
    input: z.strictObject({ board: text().optional() }),
    output: z.object({ schedules: z.array(scheduleSchema) }),
  },
  getSchedule: {
    description: "Read a schedule.",
    method: "GET",
    path: "/api/schedules/:name",
    roles: APPROVERS,
    input: named,
    output: scheduleSchema,
  },
  listFirings: {
    description: "List a schedule's firings, newest first.",
    method: "GET",
    path: "/api/schedules/:name/firings",
    roles: APPROVERS,
    input: named.extend(historyPaging),
    output: z.object({ firings: z.array(firingSchema), next }),
  },
  pauseSchedule: scheduleVerb("pause", "Stop a schedule from firing. A swarm that it has started goes on."),
  resumeSchedule: scheduleVerb("resume", "Fire again from the next time on."),
  deleteSchedule: {
    ...scheduleVerb("delete", "Delete a schedule and its list of firings. Its swarms stay."),
    output: z.object({}),
  },
} satisfies Record<string, Operation>;
