import { Bot } from "lucide-react";
import { useBoards } from "@/components/data/boards";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { GuideLink } from "@/components/setup/guide-link";
import { Callout } from "@/components/ui/callout";
import { Field, Input } from "@/components/ui/field";

/** The board on screen, with its directory and its usual profile. */
export function useBoardSettings() {
  const { name } = useBoard();
  return { name, ...useBoards().data?.find((board) => board.name === name), profile: useProfilesHere().usual };
}

/** Asked only on a board that has no directory of its own. */
export function DirectoryField() {
  if (useBoardSettings().dir) return null;
  return (
    <Field label="Directory" hint="An absolute path, where the cards work. Without one they get a scratch directory.">
      <Input name="cwd" placeholder="Optional" />
    </Field>
  );
}

export function NoAgent({ need, onLeave }: { need: string; onLeave: () => void }) {
  return (
    <Callout tone="amber" icon={Bot} heading="No agent is set up yet">
      <p>{need} One can be set up from the keys and agent programs that Muster finds.</p>
      <GuideLink onClick={onLeave} />
    </Callout>
  );
}
