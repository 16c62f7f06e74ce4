import { useProfileList } from "@/components/data/profiles";
import { useBoard } from "@/components/navigation/use-board";

/** The config's profiles with the project file's: that of the swarm or the directory if one is named, or else of the board on screen. */
export function useProfilesHere(swarm?: string, dir?: string) {
  const board = useBoard().name;
  const ofBoard = useProfileList({ board });
  // The board's are at hand already, and stand in until the swarm's have come.
  const { data = ofBoard.data, error } = useProfileList({ board, ...(swarm && { swarm }), ...(dir && { dir }) });
  return { data: data?.profiles, usual: data?.usual, error };
}
