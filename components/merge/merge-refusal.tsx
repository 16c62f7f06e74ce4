import { CircleX, GitPullRequestArrow } from "lucide-react";
import { Log } from "@/components/transcript/log";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { printable } from "@/components/ui/text";
import { OutOfDate } from "@/lib/board/out-of-date";

interface MergeRefusalProps {
  error: Error;
  onSkipCheck: () => void;
  onUpdate: (from: string) => void;
}

/** Why nothing was merged. */
export function MergeRefusal({ error, onSkipCheck, onUpdate }: MergeRefusalProps) {
  const outOfDate = error instanceof OutOfDate ? error.facts : undefined;
  const reason = printable(outOfDate?.reason ?? error.message);
  const output = printable(outOfDate?.output ?? "");
  return (
    <Callout role="alert" tone="red" icon={CircleX} heading="Not merged">
      <p className="max-h-32 overflow-y-auto whitespace-pre-wrap">{reason}</p>
      {output && (
        <div className="**:[[role=log]]:max-h-[22dvh]">
          <Log follow tall={false}>
            <pre className="wrap-anywhere whitespace-pre-wrap font-mono">{output}</pre>
          </Log>
        </div>
      )}
      {outOfDate && (
        <div className="flex flex-wrap items-center gap-2">
          <Button variant="primary" icon={GitPullRequestArrow} onClick={() => onUpdate(outOfDate.from)}>
            Update the branch
          </Button>
          {outOfDate.output !== null && (
            <Button variant="danger" onClick={() => onSkipCheck()}>
              Merge without checking
            </Button>
          )}
          <p className="text-sm text-soft">An update brings in your new commits, with a card that mends this.</p>
        </div>
      )}
    </Callout>
  );
}
