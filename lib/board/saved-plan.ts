import { z } from "zod";
import { flag, name, text } from "./fields";
import { issueQuerySchema } from "./github";
import { sum } from "./lists";
import { type Plan, planSchema } from "./plan";
import { type Fault, Refusal } from "./refusal";
import { noSuch } from "./words";

/** Even at three bytes a character, the values then fit in one variable of a process's environment. */
export const INPUT_SIZES = {
  perPlan: 50,
  charactersInAll: 32_000,
  nameCharacters: 64,
  descriptionCharacters: 1_000,
} as const;

const INPUT_NAME = /^[a-z][\w-]*$/i;

/** The name of a saved plan or a schedule, which has to be typed in commands and sent in paths. */
export const handle = name(INPUT_SIZES.nameCharacters).refine(
  (value) => /^[a-z0-9][\w.-]*$/i.test(value),
  "must be letters, digits, dots, dashes and underscores, and start with a letter or a digit",
);

export const inputValuesSchema = z.record(z.string(), text());

export const declarationSchema = z.strictObject({
  description: text(INPUT_SIZES.descriptionCharacters)
    .optional()
    .describe("What to give. Whoever starts the plan sees it."),
  default: text().optional().describe("The value when none is given."),
  required: flag.optional().describe("Whether a value must be given. Default: true, unless the input has a default."),
});

const declarationsSchema = z.record(z.string(), declarationSchema);

/** The keys that only a saved plan has. */
export const savedKeysSchema = z.strictObject({
  inputs: declarationsSchema.optional().describe("The values that it is started with, by name."),
  source: z
    .preprocess((value) => (typeof value === "string" ? { github: value } : value), issueQuerySchema)
    .optional()
    .describe("Issues that become its first cards. Each start takes those that no earlier one took."),
});

export const savedPlanDocumentSchema = planSchema.extend(savedKeysSchema.shape);

/** A plan that takes issues has found none to take. */
export class NothingNew extends Refusal {
  constructor(message: string) {
    super("wrong_state", message);
  }
}

export const planInputSchema = z
  .object({
    name: z.string(),
    description: z.string().nullable(),
    default: z.string().nullable(),
    required: z.boolean(),
    variable: z.string().describe("The environment variable in which commands find it."),
  })
  .meta({ id: "PlanInput" });

export type PlanInput = z.infer<typeof planInputSchema>;
export type InputValues = Record<string, string>;
type Declarations = z.output<typeof declarationsSchema>;

export const savedPlanSummarySchema = z
  .object({
    name: z.string(),
    board: z.string(),
    title: z.string(),
    goal: z.string().nullable(),
    inputs: z.array(planInputSchema),
    source: z
      .object({ github: z.string(), label: z.array(z.string()).optional(), milestone: z.string().optional() })
      .nullable()
      .describe("The issues that it takes."),
    savedAt: z.number(),
  })
  .meta({ id: "SavedPlan" });

export interface SavedPlan extends z.infer<typeof savedPlanSummarySchema> {
  /** With its board and its directory filled in, so that it means the same whoever starts it. */
  plan: Plan;
}

export type SavedPlanSummary = Omit<SavedPlan, "plan">;

/** The plan as it would be written to be saved again. */
export function documentOf({ inputs, source, plan }: SavedPlanSummary & { plan: object }): object {
  const declared = inputs.map(({ name, description, required, default: fallback }) => [
    name,
    { description: description ?? undefined, ...(required ? { required } : { default: fallback }) },
  ]);
  return { inputs: inputs.length > 0 ? Object.fromEntries(declared) : undefined, source: source ?? undefined, ...plan };
}

export function variableOf(input: string): string {
  return `MUSTER_INPUT_${input.toUpperCase().replaceAll("-", "_")}`;
}

export function inputsOf(declarations: Declarations): PlanInput[] {
  return Object.entries(declarations).map(([name, declared]) => {
    const required = declared.required ?? declared.default === undefined;
    const description = declared.description ?? null;
    return {
      name,
      description,
      default: declared.default ?? (required ? null : ""),
      required,
      variable: variableOf(name),
    };
  });
}

export function* checkDeclarations(inputs: PlanInput[]): Generator<Fault> {
  if (inputs.length > INPUT_SIZES.perPlan) {
    const message = `The plan has ${inputs.length} inputs, and the limit is ${INPUT_SIZES.perPlan}. Put the rest in a file.`;
    return yield { path: ["inputs"], message };
  }
  for (const input of inputs) {
    const fault = (message: string) => ({ path: ["inputs", input.name], message });
    const first = inputs.find(({ variable }) => variable === input.variable);
    if (!INPUT_NAME.test(input.name) || input.name.length > INPUT_SIZES.nameCharacters) {
      yield fault(
        `An input's name must start with a letter, and have at most ${INPUT_SIZES.nameCharacters} letters, digits, dashes and underscores.`,
      );
    } else if (first !== input) {
      yield fault(`"${first?.name}" and "${input.name}" would both be ${input.variable}. Rename one.`);
    }
    if (input.required && input.default !== null) {
      yield fault(`"${input.name}" is required, so its default would never be used. Remove one of the two.`);
    }
  }
  yield* checkSize(valuesOf(inputs, {}));
}

export function* checkValues(inputs: PlanInput[], given: InputValues): Generator<Fault> {
  const names = inputs.map(({ name }) => name);
  const strangers = Object.keys(given).filter((name) => !names.includes(name));
  for (const name of strangers.slice(0, INPUT_SIZES.perPlan)) {
    yield {
      path: ["inputs", name],
      message: noSuch("input", name, names, names.length ? "" : "This plan takes none."),
    };
  }
  for (const { name, description } of inputs.filter((input) => input.required && !Object.hasOwn(given, input.name))) {
    yield { path: ["inputs", name], message: `The input "${name}" needs a value. ${description ?? ""}`.trim() };
  }
  yield* checkSize(valuesOf(inputs, given));
}

/** A value for every input: the one given, or else its default. */
export function valuesOf(inputs: PlanInput[], given: InputValues): InputValues {
  const values = new Map(Object.entries(given));
  return Object.fromEntries(inputs.map((input) => [input.name, values.get(input.name) ?? input.default ?? ""]));
}

function* checkSize(values: InputValues): Generator<Fault> {
  const size = sum(Object.values(values), (value) => value.length);
  if (size <= INPUT_SIZES.charactersInAll) return;
  const [has, limit] = [size, INPUT_SIZES.charactersInAll].map((number) => number.toLocaleString("en"));
  const advice = "Put a long text in a file, and give its path.";
  yield { path: ["inputs"], message: `The inputs have ${has} characters, and the limit is ${limit}. ${advice}` };
}
