import { DEFAULT_BOARD } from "@/lib/board/board";

export const routes = {
  home: (board: string) => onBoard("/", board),
  needs: (board: string) => onBoard("/needs", board),
  looseCards: (board: string) => onBoard("/cards", board),
  profiles: (board: string) => onBoard("/profiles", board),
  settings: (board: string, section = "") => onBoard(`/settings${section && `/${section}`}`, board),
  swarm: (id: string) => `/swarm?${new URLSearchParams({ id })}`,
};

function onBoard(path: string, board: string): string {
  return board === DEFAULT_BOARD ? path : `${path}?${new URLSearchParams({ board })}`;
}
