import { z } from "zod";
import { placeChoiceSchema } from "../../../lib/board/place";
import { brief, cursor, draft, id, idempotencyKey, limit, shelved, wait } from "../../../lib/contract/inputs";
import { IDEMPOTENCY_HEADER } from "../../../lib/contract/operation";
import type { Field } from "../../../lib/server/reference/fields";
import { fieldsIn } from "../fields";

const shape = {
  id,
  wait,
  draft,
  brief,
  [IDEMPOTENCY_HEADER]: idempotencyKey,
  limit,
  cursor,
  shelved,
  ...placeChoiceSchema.shape,
};

/** The inputs that many routes take with the same meaning. They are described once. */
export const COMMON: Field[] = fieldsIn(z.toJSONSchema(z.object(shape).partial(), { io: "input" }), true);

export function isAmong(known: Field[], { name, schema }: Field): boolean {
  return known.some((each) => each.name === name && each.schema.description === schema.description);
}
