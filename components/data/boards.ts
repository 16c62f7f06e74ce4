import { useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { refresh } from "./refresh";

export function useBoards() {
  return useQuery({ queryKey: keys.boards, queryFn: async () => (await api.listBoards({})).boards });
}

export function useCreateBoard() {
  return useMutation({
    mutationFn: (input: InputOf<"createBoard">) => api.createBoard(input),
    onSuccess: () => refresh(keys.boards),
  });
}

export function useChangeBoard() {
  return useMutation({
    mutationFn: (input: InputOf<"changeBoard">) => api.changeBoard(input),
    onSuccess: () => refresh(keys.boards),
  });
}
