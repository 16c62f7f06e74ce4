import { RefreshCw } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

/** Holds back the buttons of a verdict or a merge, until the person has taken note. */
export function WorkChanged({ onLook, children }: { onLook: () => void; children: string }) {
  return (
    <Callout role="alert" tone="amber" icon={RefreshCw} heading="The work has changed since you looked">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="min-w-0 grow basis-64">{children}</p>
        <Button onClick={() => onLook()}>Review the new work</Button>
      </div>
    </Callout>
  );
}
