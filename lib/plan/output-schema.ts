import { runInNewContext } from "node:vm";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { messageOf } from "../board/refusal";

type Schema = Record<string, unknown>;

/** A regular expression can run for ever on some text, and the server must go on answering. */
const TIMEOUT_MS = 2000;
const MOST_ERRORS = 20;

/** A misspelt keyword would let anything through, so it is refused. Formats are notes, as the standard has them. */
const OPTIONS = { allErrors: true, strict: false, strictSchema: true, validateFormats: false, addUsedSchema: false };
let dialects: { old: Ajv; current: Ajv2020 } | undefined;

export function objectionToSchema(schema: Schema): string | undefined {
  try {
    compile(schema);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/^(strict mode|schema is invalid): (data\/?)?/, "");
  }
}

/** One line for each way in which the data falls short. */
export function mismatches(schema: Schema, data: unknown): string[] {
  const validate = compile(schema);
  if (runInNewContext("validate(data)", { validate, data }, { timeout: TIMEOUT_MS })) return [];
  return (validate.errors ?? []).slice(0, MOST_ERRORS).map(({ instancePath, message, params }) => {
    const hint = params.additionalProperty ?? params.allowedValues;
    return `data${instancePath} ${message}${hint === undefined ? "" : `: ${JSON.stringify(hint)}`}`;
  });
}

function compile({ $schema, $async: _, ...schema }: Schema) {
  dialects ??= { old: new Ajv(OPTIONS), current: new Ajv2020(OPTIONS) };
  const ajv = /draft-0\d/.test(String($schema)) ? dialects.old : dialects.current;
  try {
    return ajv.compile(schema);
  } finally {
    ajv.removeSchema(schema);
  }
}
