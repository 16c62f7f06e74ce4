import { z } from "zod";
import { budgetSchema } from "./budget";
import { bestOfSchema, writtenBestOf, writtenEach } from "./fan-out";
import { duration, flag, globList, listOf, name, oneOf, text, timeLimit, webAddress, wholeNumber } from "./fields";
import { SIZES } from "./limits";
import { sandboxSchema, writtenSandbox } from "./sandbox";

interface CardKey {
  about: string;
  /** How a person may write it, in a plan or an edit. */
  written: z.ZodType;
  /**
   * Its one form in the database, the API and archives, where it is null if it was left out. A key that has this is a
   * term, and is carried everywhere with no further code. Released archives must go on fitting it.
   */
  stored?: z.ZodType;
  /** Its name on a stored card, where that is not the key. */
  field?: string;
  /** The command line reads its value as JSON. */
  json?: true;
  /** A card that delegates may set it on a child. */
  delegable?: true;
  /** Only the owner may set the key. The text finishes the sentence "Only the owner may …". */
  ownerOnly?: string;
}

const aName = name(SIZES.keyCharacters);
const TEXT = { written: text(), stored: z.string() };
const NAME = { written: aName, stored: z.string() };
const GLOBS = { written: globList(SIZES.titleCharacters), stored: z.array(z.string().min(1)) };
const SECONDS = { written: duration, stored: z.number().min(0) };
const count = (least: number) => ({ written: wholeNumber(least), stored: z.int().min(least) });

/** Every key that a plan may give a card, in the order of an exported plan. A new key needs only an entry here and a column. */
export const CARD_KEYS = {
  key: { written: aName, delegable: true, about: "The card's name in `after`. Unique in its swarm." },
  title: { written: text(SIZES.titleCharacters), delegable: true, about: "What the board shows." },
  prompt: { ...TEXT, delegable: true, about: "What to do." },
  profile: { ...NAME, delegable: true, about: "The profile that does the card." },
  run: {
    ...TEXT,
    field: "command",
    ownerOnly: 'give a "run" command. Name a "profile" instead.',
    about: "A shell command that does the card, in place of a profile.",
  },
  model: {
    ...NAME,
    ownerOnly: `set "model". Leave it out to use the profile's.`,
    about: "Overrides the profile's model: endpoint/model.",
  },
  after: { written: listOf(aName), delegable: true, about: "Cards that must all be done first." },
  each: {
    written: writtenEach,
    stored: z.string(),
    about: "KEY.FIELD: one child for each item of that list in that card's handoff data. It implies `after`.",
  },
  bestOf: {
    written: writtenBestOf,
    stored: bestOfSchema,
    json: true,
    about: "A number of candidates, or a list of profiles with one each. Only the winner is merged. `review` judges.",
  },
  priority: { written: wholeNumber(), delegable: true, about: "A card with a higher priority starts first." },
  estimate: { ...SECONDS, delegable: true, about: "The expected duration, which orders the queue." },
  attempts: { ...count(1), field: "maxAttempts", about: "How many failed runs fail the card." },
  timeout: { ...SECONDS, written: timeLimit, about: "The longest that one run may take." },
  budget: { written: budgetSchema, json: true, about: "The most that its agent may spend, over all its attempts." },
  check: { ...TEXT, delegable: true, about: "A named check, or a command, that must exit 0 before the card is done." },
  output: {
    written: z.record(z.string(), z.unknown(), "must be a JSON Schema"),
    stored: z.record(z.string(), z.unknown()),
    json: true,
    delegable: true,
    about: "A JSON Schema for its handoff's data.",
  },
  review: {
    written: z.union([flag, aName], "must be true, or the name of a profile"),
    stored: z.union([z.literal(true), z.string()]),
    delegable: true,
    about: "Who reviews the result: true for a person, or a profile's name.",
  },
  rounds: {
    ...count(0),
    field: "maxRounds",
    about: "How often a reviewing profile may send it back, before a person is asked.",
  },
  owns: { ...GLOBS, delegable: true, about: "Globs of the files that it may change. A leading `!` excludes." },
  protect: { ...GLOBS, delegable: true, about: "Globs of files that it may not change, in addition to the plan's." },
  peers: {
    written: listOf(aName),
    stored: z.array(z.string()),
    about: "In a hybrid swarm, the only cards that it may message. Default: all.",
  },
  sandbox: {
    written: writtenSandbox,
    stored: sandboxSchema,
    json: true,
    ownerOnly: 'set "sandbox". Leave it out.',
    about: "Whether its processes are confined, or what else they may reach.",
  },
  url: {
    written: webAddress.max(SIZES.urlCharacters, `must have at most ${SIZES.urlCharacters} characters`),
    stored: webAddress,
    about: "Where it came from, such as an issue.",
  },
  status: {
    written: oneOf("done"),
    ownerOnly: 'mark work as done. Leave "status" out.',
    about: "Marks work that is already finished.",
  },
} as const satisfies Record<string, CardKey>;

type Keys = typeof CARD_KEYS;
type Term = { [Key in keyof Keys]: Keys[Key] extends { stored: z.ZodType } ? Key : never }[keyof Keys];
type FieldOf<Key extends Term> = Keys[Key] extends { field: infer Field extends string } ? Field : Key;

/** A card's terms by their keys, as the API and archives have them. */
export type KeyedTerms = { [Key in Term]: z.output<Keys[Key]["stored"]> | null };
/** The same by their fields, as a stored card has them. */
export type StoredTerms = { [Key in Term as FieldOf<Key>]: KeyedTerms[Key] };

export const cardKeys = Object.entries(CARD_KEYS) as [keyof Keys, CardKey][];
export const OWNERS_CARD_KEYS: string[] = cardKeys.flatMap(([key, { ownerOnly }]) => (ownerOnly ? key : []));

const TERMS = cardKeys.flatMap(([key, { stored, field = key, about }]) =>
  stored ? { key: key as Term, field: field as keyof StoredTerms, stored, about } : [],
);

export const plannedCardSchema = z.strictObject(
  Object.fromEntries(cardKeys.map(([key, { written, about }]) => [key, written.optional().describe(about)])) as {
    -readonly [Key in keyof Keys]: z.ZodOptional<Keys[Key]["written"]>;
  },
);

/** A term reads as null in an archive that was written before the term existed. */
export const termsSchema = z.object(
  Object.fromEntries(
    TERMS.map(({ key, stored, about }) => [key, stored.nullable().default(null).describe(about)]),
  ) as Record<string, z.ZodType> as { [Key in Term]: z.ZodDefault<z.ZodNullable<Keys[Key]["stored"]>> },
);

/** Those of a card's keys that have a value, in their usual order. */
export function writtenCard(values: { [Key in keyof Keys]?: z.output<Keys[Key]["written"]> | null }) {
  const card: Record<string, unknown> = {};
  for (const [key] of cardKeys) if ((values[key] ?? null) !== null) card[key] = values[key];
  return card as z.output<typeof plannedCardSchema>;
}

const FIELDS = new Map<string, string>(TERMS.map(({ key, field }) => [key, field]));
const NO_TERMS = Object.fromEntries(TERMS.map(({ field }) => [field, null]));

export function storedTerms(keyed: Partial<KeyedTerms>): StoredTerms {
  const terms: Record<string, unknown> = { ...NO_TERMS };
  for (const key in keyed) {
    const field = FIELDS.get(key);
    if (field) terms[field] = keyed[key as Term] ?? null;
  }
  return terms as StoredTerms;
}

export function keyedTerms(card: StoredTerms): KeyedTerms {
  return Object.fromEntries(TERMS.map(({ key, field }) => [key, card[field]])) as KeyedTerms;
}
