import { useProfileList } from "@/components/data/profiles";
import { useBoard } from "@/components/navigation/use-board";

/** The config's profiles with the project file's: that of the swarm if one is named, or else of the board on screen. */
export function useProfilesHere(swarm?: string) {
  const board = useBoard().name;
  const { data, error } = useProfileList(swarm === undefined ? { board } : { board, swarm });
  return { data: data?.profiles, usual: data?.usual, error };
}
