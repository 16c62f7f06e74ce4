import { SquareKanban } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

interface OtherBoardProps {
  named: { board: string; dir: string | null };
  shown: string;
  plan: string;
  onRewrite: (text: string) => void;
}

/** For a plan that names another board than the one on screen, as an exported one does. */
export function OtherBoard({ named: { board, dir }, shown, plan, onRewrite }: OtherBoardProps) {
  async function moveHere() {
    // Few plans need the parser, so it is not in the page's bundle.
    const document = (await import("yaml")).parseDocument(plan);
    for (const key of ["board", "dir"]) document.delete(key);
    onRewrite(document.toString({ lineWidth: 0 }));
  }

  return (
    <Callout tone="amber" icon={SquareKanban} heading={`This plan goes on the board “${board}”`}>
      <p>It names that board{dir && `, and works in ${dir}`}.</p>
      <Button onClick={moveHere}>
        Put it on “{shown}”{dir && ", without that directory"}
      </Button>
    </Callout>
  );
}
