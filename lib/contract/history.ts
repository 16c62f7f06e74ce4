import { wholeNumber } from "../board/fields";

export const HISTORY_PAGE = 50;

export const historyLimit = wholeNumber(1)
  .refine((limit) => limit <= 1000, "must be at most 1000")
  .optional()
  .describe(`The most to list. Default: ${HISTORY_PAGE}.`);
