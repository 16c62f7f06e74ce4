import { CloudUpload, GitMerge, LoaderCircle } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { type DiffSource, useMergeSwarm } from "@/components/data/changes";
import { WorkChanged } from "@/components/diff/work-changed";
import { SubmitButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ExternalLink } from "@/components/ui/external-link";
import { Input, Select } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { messageOf } from "@/lib/board/refusal";
import { firstLine, shorten } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";
import { MergeRefusal } from "./merge-refusal";
import { isWorkDone, whyNoMerge } from "./readiness";
import { UPDATING, useUpdate } from "./use-update";

const WAYS = {
  into: {
    choice: "Merge into",
    label: "Merge",
    icon: GitMerge,
    field: "Branch",
    placeholder: "The one checked out",
    promise: "The cards’ checks run first. Work that you have not committed is never overwritten.",
  },
  push: {
    choice: "Push to",
    label: "Push",
    icon: CloudUpload,
    field: "Remote",
    placeholder: "origin",
    promise: "Only the swarm’s branch is pushed. Yours stay as they are.",
  },
};

interface MergeFormProps {
  swarm: SwarmResult;
  diff: DiffSource;
  onMerged: () => void;
}

/** A merge names the commit that is on screen, and waits for the person to take note if that changes. */
export function MergeForm({ swarm, diff, onMerged }: MergeFormProps) {
  const [way, setWay] = useState<keyof typeof WAYS>("into");
  const [names, setNames] = useState({ into: swarm.git?.into ?? "", push: "origin" });
  const { mutateAsync, data, error, variables, isPending: isMerging, hasBegun, reset } = useMergeSwarm(swarm.id);
  const { label, icon, field, placeholder, promise } = WAYS[way];
  const latest = diff.data?.commit ?? undefined;
  const [commit, see] = useState(latest);
  if (latest && !commit) see(latest);
  const obstacle = whyNoMerge(swarm);
  // A card that mends the update is watched on the board.
  const update = useUpdate(swarm.id, (madeCard) => (madeCard ? onMerged() : reset()));
  const isPending = isMerging || update.isPending;
  const isHeld = isPending || obstacle !== undefined || latest !== commit || (!diff.data && !diff.error);
  const form = useRef<HTMLFormElement>(null);

  function merge(check?: false) {
    if (isHeld || hasBegun()) return;
    const name = names[way].trim();
    const target = way === "push" ? { push: name || placeholder } : { into: name || undefined };
    // The person may close the dialog while the checks run, and must still learn how it went.
    mutateAsync({ partial: swarm.status !== "done", commit, check, ...target }).then(
      ({ git }) => {
        if (!form.current) toast.success(way === "push" ? "Pushed." : "Merged.");
        // The dialog stays, to show the address that the remote printed.
        else if (!git?.merged?.url) onMerged();
      },
      (refusal) =>
        form.current ||
        toast.error(shorten(firstLine(messageOf(refusal)), 300), {
          duration: Number.POSITIVE_INFINITY,
          action: { label: "Close", onClick() {} },
        }),
    );
  }

  return (
    <Form ref={form} aria-label="Merge" className="space-y-2" onSend={() => merge()}>
      {latest !== commit && !isPending ? (
        <WorkChanged
          onLook={() => {
            see(latest);
            reset();
          }}
        >
          Look at it again before you take it.
        </WorkChanged>
      ) : (
        error && !isPending && <MergeRefusal error={error} onSkipCheck={() => merge(false)} onUpdate={update.start} />
      )}
      {data?.git?.merged?.url && (
        <Callout role="status" tone="green" icon={CloudUpload} heading="Pushed. The remote gave this address:">
          <ExternalLink href={data.git.merged.url} />
        </Callout>
      )}
      <fieldset disabled={isPending} className="flex min-w-0 flex-wrap items-center gap-2">
        <p
          role="status"
          className="flex items-center gap-1.5 text-faint text-sm max-md:order-last max-md:basis-full md:mr-auto"
        >
          {isPending && <LoaderCircle className="shrink-0 text-accent motion-safe:animate-spin" />}
          {isPending && <span className="text-ink">{isMerging ? describeProgress(variables) : UPDATING}</span>}
          {!isPending && (obstacle ? <span className="font-medium text-amber">{obstacle}</span> : promise)}
        </p>
        <Select
          aria-label="How to take the work"
          value={way}
          onText={(chosen) => {
            setWay(chosen === "push" ? "push" : "into");
            reset();
          }}
        >
          <option value="into">{WAYS.into.choice}</option>
          <option value="push">{WAYS.push.choice}</option>
        </Select>
        <div className="min-w-24 max-md:flex-1 md:w-52">
          <Input
            aria-label={field}
            placeholder={placeholder}
            spellCheck={false}
            autoCapitalize="off"
            value={names[way]}
            onText={(text) => {
              setNames({ ...names, [way]: text });
              reset();
            }}
          />
        </div>
        <SubmitButton label={isWorkDone(swarm) ? label : `${label} the done cards`} icon={icon} disabled={isHeld} />
      </fieldset>
    </Form>
  );
}

function describeProgress({ push, check }: { push?: string; check?: boolean } = {}): string {
  if (push) return "Pushing…";
  return check === false ? "Merging…" : "Checking what would be merged. This can take minutes.";
}
