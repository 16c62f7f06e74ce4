import { useQuery } from "@tanstack/react-query";
import { api, keys, useOperation } from "./api";
import { refresh } from "./refresh";

export function useBoards() {
  return useQuery({ queryKey: keys.boards, queryFn: async () => (await api.listBoards({})).boards });
}

export function useCreateBoard() {
  return useOperation(api.createBoard, () => refresh(keys.boards));
}

export function useChangeBoard() {
  return useOperation(api.changeBoard, () => refresh(keys.boards));
}
