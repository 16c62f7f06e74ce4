import { cursor, limit } from "./inputs";

export const HISTORY_PAGE = 50;

/** A history grows by itself, so unlike other lists it is paged even when no limit is given. */
export const historyPaging = {
  limit: limit.describe(`The most that one page holds. Default: ${HISTORY_PAGE}.`),
  cursor,
};
