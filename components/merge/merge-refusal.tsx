import { CircleX } from "lucide-react";
import { Log } from "@/components/transcript/log";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { printable } from "@/components/ui/text";

/** Why nothing was merged. A failed check's output follows the first sentence of the message. */
export function MergeRefusal({ message, onSkipCheck }: { message: string; onSkipCheck: () => void }) {
  const [, reason = message, output] = /^(.+?\.)\s(.*)/s.exec(printable(message)) ?? [];
  if (!message.startsWith("The check ")) {
    return (
      <p role="alert" className="wrap-anywhere max-h-32 overflow-y-auto whitespace-pre-wrap text-red">
        {message}
      </p>
    );
  }
  return (
    <Callout role="alert" tone="red" icon={CircleX} heading="Not merged">
      <p>{reason}</p>
      {output && (
        <div className="**:[[role=log]]:max-h-[22dvh]">
          <Log follow tall={false}>
            <pre className="wrap-anywhere whitespace-pre-wrap font-mono">{output}</pre>
          </Log>
        </div>
      )}
      {/* It may appear between the clicks of a double click. */}
      <Button variant="danger" onClick={({ detail }) => detail < 2 && onSkipCheck()}>
        Merge without checking
      </Button>
    </Callout>
  );
}
