import { Play } from "lucide-react";
import { useSwarm } from "@/components/data/swarms";
import { ExternalLink } from "@/components/ui/external-link";
import { printable } from "@/components/ui/text";
import { PushButton } from "./push-button";

/** A reason may end with the command that does what the button does. */
const COMMAND = /: muster pr \S+$/;

/** Why a pull request is held, and the way on. */
export function Held({ swarmId, reason, linked }: { swarmId: string; reason: string; linked?: boolean }) {
  const url = useSwarm(swarmId).data?.pullRequest?.url;
  return (
    <>
      <p className="wrap-anywhere whitespace-pre-wrap text-soft">{printable(reason.replace(COMMAND, "."))}</p>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 pt-0.5">
        <PushButton swarmId={swarmId} variant="primary" icon={Play}>
          Let it go on
        </PushButton>
        {linked && url && (
          <ExternalLink href={url} className="font-medium text-sm text-soft">
            Open it on GitHub
          </ExternalLink>
        )}
      </div>
    </>
  );
}
