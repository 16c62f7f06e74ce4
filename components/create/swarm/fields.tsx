import { Bot } from "lucide-react";
import { useBoards } from "@/components/data/boards";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { GuideLink } from "@/components/setup/guide-link";
import { Callout } from "@/components/ui/callout";

/** The board on screen, with its directory and its usual profile. */
export function useBoardSettings() {
  const { name } = useBoard();
  return { name, ...useBoards().data?.find((board) => board.name === name), profile: useProfilesHere().usual };
}

export function NoAgent({ need, onLeave }: { need: string; onLeave: () => void }) {
  return (
    <Callout tone="amber" icon={Bot} heading="No agent is set up yet">
      <p>{need} One can be set up from the keys and agent programs that Muster finds.</p>
      <GuideLink onClick={onLeave} />
    </Callout>
  );
}
