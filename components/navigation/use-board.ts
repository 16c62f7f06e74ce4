import { use } from "react";
import { OpenShelf } from "@/components/data/me";
import { useSwarms } from "@/components/data/swarms";
import { DEFAULT_BOARD } from "@/lib/board/board";
import { useParam } from "./params";

/** The board on screen, which is the open swarm's or the one in the address, and its swarms. */
export function useBoard() {
  const [swarmId, named] = [useParam("id"), useParam("board")];
  const { data: all, error } = useSwarms();
  const shelf = use(OpenShelf);
  const name = all?.find((swarm) => swarm.id === swarmId)?.board ?? shelf ?? named ?? DEFAULT_BOARD;
  return { name, swarms: all?.filter((swarm) => swarm.board === name), error };
}
