import { z } from "zod";

/* What the server and its machines are doing now. None of it is stored. */

export const machineViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    queue: z.string(),
    busy: z.number(),
    capacity: z.number(),
    draining: z.boolean().describe("It finishes the runs that it has, and takes no more."),
    since: z.number(),
  })
  .meta({ id: "Machine" });

export const statusSchema = z
  .object({
    workers: z.object({ busy: z.number(), limit: z.number() }),
    tools: z.object({ busy: z.number(), limit: z.number() }),
    endpoints: z
      .array(z.object({ name: z.string(), busy: z.number(), limit: z.number().nullable(), waiting: z.number() }))
      .describe("The requests of each endpoint that has been used since the server started."),
    machines: z.array(machineViewSchema).describe("Those on which `muster worker` serves a queue now."),
    shortOf: z.enum(["memory", "disk"]).nullable().describe("Set while a card is held because this machine lacks it."),
    dispatcherError: z.string().nullable().describe("Set while the dispatcher cannot work. It keeps trying."),
    config: z.object({
      path: z.string(),
      version: z.number().describe("Rises with each edit since the server started."),
      warnings: z.array(z.string()),
      faults: z.array(z.string()).describe("Why the latest edit was set aside. The last good config still applies."),
    }),
  })
  .meta({ id: "Status" });

/** Sent on the event stream but never stored: what a live run is doing now. */
export const activitySchema = z
  .object({
    swarmId: z.string(),
    cardId: z.string(),
    runId: z.string(),
    text: z.string(),
  })
  .meta({ id: "Activity" });

export type MachineView = z.infer<typeof machineViewSchema>;
export type Status = z.infer<typeof statusSchema>;
export type Activity = z.infer<typeof activitySchema>;
