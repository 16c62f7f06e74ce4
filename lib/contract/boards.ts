import { z } from "zod";
import { boardSchema } from "../board/board";
import { name, text } from "../board/fields";
import { SIZES } from "../board/limits";
import { modelFactsSchema } from "../board/model-facts";
import { profileSchema } from "../board/profile";
import { needSchema } from "./need";
import { type Operation, READERS } from "./operation";
import { statusSchema } from "./status";

const nothing = z.strictObject({});

export const boardOperations = {
  getHealth: {
    description: "Learn whether the server is up.",
    method: "GET",
    path: "/api/health",
    roles: "anyone",
    input: nothing,
    output: z.object({ ok: z.literal(true), instance: z.string().describe("New each time the server starts.") }),
  },
  getStatus: {
    description: "Read the server's load, and any trouble with the dispatcher or the config.",
    method: "GET",
    path: "/api/status",
    roles: READERS,
    input: nothing,
    output: statusSchema,
  },
  giveWay: {
    description: "Ask a background host to hand its home to `muster serve`.",
    method: "POST",
    path: "/api/host/give-way",
    roles: ["owner"],
    input: nothing,
    output: z.object({}),
  },
  listBoards: {
    description: "List the boards.",
    method: "GET",
    path: "/api/boards",
    roles: READERS,
    input: nothing,
    output: z.object({ boards: z.array(boardSchema) }),
  },
  createBoard: {
    description: "Create a board.",
    method: "POST",
    path: "/api/boards",
    roles: ["owner"],
    input: z.strictObject({
      name: name(SIZES.keyCharacters),
      dir: text().optional().describe("An absolute path."),
      profile: name(SIZES.keyCharacters).optional(),
    }),
    output: boardSchema,
    creates: true,
  },
  changeBoard: {
    description: "Change a board's directory or usual profile. Swarms that exist keep what they have.",
    method: "POST",
    path: "/api/boards/:name",
    roles: ["owner"],
    input: z.strictObject({
      name: z.string(),
      dir: text().optional().describe("An absolute path, or an empty text for none."),
      profile: text(SIZES.keyCharacters).optional().describe("A profile's name, or an empty text for none."),
    }),
    output: boardSchema,
  },
  listProfiles: {
    description: "List the profiles that a swarm started now would get.",
    method: "GET",
    path: "/api/profiles",
    roles: READERS,
    input: z.strictObject({
      board: text().optional().describe("Include the profiles of the project file in this board's directory."),
      swarm: z.string().optional().describe("The same, for a swarm's directory."),
      dir: text().optional().describe("The same, for any directory. Only for the owner."),
    }),
    output: z.object({
      profiles: z.array(
        profileSchema.extend({
          models: z.array(modelFactsSchema).describe("Those of its chain, unless it works on its own login."),
          project: z.boolean().describe("It comes from the project file, and not from the config."),
          resting: z.string().nullable().describe("The error that its last cards all failed with."),
          workers: z.object({ busy: z.number(), limit: z.number().nullable() }),
        }),
      ),
      usual: z.string().nullable().describe("For cards that name none: the project file's, or else the board's."),
    }),
  },
  wakeProfile: {
    description: "Let a resting profile start cards again.",
    method: "POST",
    path: "/api/profiles/:name/wake",
    roles: ["owner"],
    input: z.strictObject({ name: z.string() }),
    output: z.object({}),
  },
  listNeeds: {
    description: "List what waits for a person, with whatever holds up the most work first.",
    method: "GET",
    path: "/api/needs",
    roles: READERS,
    input: z.strictObject({ board: text().optional() }),
    output: z.object({ needs: z.array(needSchema) }),
  },
} satisfies Record<string, Operation>;
