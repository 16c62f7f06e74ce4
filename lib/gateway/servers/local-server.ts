import { z } from "zod";

/** Asks a server at a path from its root: a GET, or a POST of the body. Gives nothing unless the answer fits the schema. */
export type Ask = <Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  body?: object,
) => Promise<z.output<Schema> | undefined>;

export const listingSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      owned_by: z.unknown().optional(),
      max_model_len: z.number().nullish(),
      meta: z.object({ n_ctx: z.number().optional() }).nullish(),
    }),
  ),
});

export interface Inquiry {
  ask: Ask;
  /** What it lists at `/v1/models`. */
  models: z.output<typeof listingSchema>["data"];
}

export interface Wish {
  model: string;
  /** What the config says, if anything. */
  context?: number;
  /** Whether each request can name its context. An agent program's requests cannot. */
  setsContext: boolean;
}

/** A kind of model server that people run themselves. Its context is a setting, which only the server knows. */
export interface LocalServer {
  /** It only reads, since the server could be anything. */
  recognise(inquiry: Inquiry): Promise<boolean>;
  /** False only if the server says that the model cannot. */
  callsTools?(model: string, inquiry: Inquiry): Promise<boolean>;
  /** The context that requests will really get. It may load the model to find out. */
  context(wish: Wish, inquiry: Inquiry): Promise<number | undefined>;
  /** How to get a larger context, and how to get tool calls, as sentences. */
  advice: { context: string; tools: string };
}

/** What Muster asks of a server that lets it choose: room for an agent's work, in memory that most machines have. */
export const WANTED_CONTEXT = 32_768;
