import { CircleX, GitPullRequestArrow } from "lucide-react";
import { Log } from "@/components/transcript/log";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { printable } from "@/components/ui/text";

/** The last line of a refusal that an update can mend is the command for it. */
const OFFER = /\n.* muster update \S+(?: --from .+)?$/;

interface MergeRefusalProps {
  message: string;
  onSkipCheck: () => void;
  onUpdate: () => void;
}

/** Why nothing was merged. A failed check's output follows the first sentence of the message. */
export function MergeRefusal({ message, onSkipCheck, onUpdate }: MergeRefusalProps) {
  const text = printable(message.replace(OFFER, ""));
  const isCheck = text.startsWith("The check ");
  const [, reason = text, output] = (isCheck && /^(.+?\.)\s(.*)/s.exec(text)) || [];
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
      {/* They may appear between the clicks of a double click. */}
      {OFFER.test(message) && (
        <div className="flex flex-wrap items-center gap-2">
          <Button variant="primary" icon={GitPullRequestArrow} onClick={({ detail }) => detail < 2 && onUpdate()}>
            Update the branch
          </Button>
          {isCheck && (
            <Button variant="danger" onClick={({ detail }) => detail < 2 && onSkipCheck()}>
              Merge without checking
            </Button>
          )}
          <p className="text-sm text-soft">An update brings in your new commits, with a card that mends this.</p>
        </div>
      )}
    </Callout>
  );
}
