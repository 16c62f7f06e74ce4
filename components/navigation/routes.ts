import { DEFAULT_BOARD } from "@/lib/board/board";

export const routes = {
  /** It names even the default board, because with none named the home page may be the overview. */
  home: (board: string) => `/?${new URLSearchParams({ board })}`,
  overview: (board: string) => onBoard("/overview", board),
  live: (board: string) => onBoard("/live", board),
  needs: (board: string) => onBoard("/needs", board),
  looseCards: (board: string) => onBoard("/cards", board),
  looseCard: (board: string, card: string) => onBoard("/cards", board, { card }),
  experiments: (board: string) => onBoard("/experiments", board),
  experiment: (board: string, experiment: string) => onBoard("/experiments", board, { experiment }),
  profiles: (board: string) => onBoard("/profiles", board),
  shelf: (board: string) => onBoard("/shelf", board),
  setup: (board: string) => onBoard("/setup", board),
  settings: (board: string, section = "") => onBoard(`/settings${section && `/${section}`}`, board),
  swarm: (id: string, view?: string) => `/swarm?${new URLSearchParams({ id, ...(view && { view }) })}`,
};

function onBoard(path: string, board: string, params: Record<string, string> = {}): string {
  const query = String(new URLSearchParams(board === DEFAULT_BOARD ? params : { board, ...params }));
  return query ? `${path}?${query}` : path;
}
