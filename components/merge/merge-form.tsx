import { CloudUpload, GitMerge } from "lucide-react";
import { useState } from "react";
import { useMergeSwarm } from "@/components/data/changes";
import { SubmitButton } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { Form } from "@/components/ui/form";

const WAYS = {
  into: {
    choice: "Merge into",
    label: "Merge",
    icon: GitMerge,
    field: "Branch",
    placeholder: "The one checked out",
    promise: "Work that you have not committed is never overwritten.",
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
  id: string;
  into: string | null;
  partial: boolean;
  onMerged: () => void;
}

export function MergeForm({ id, into, partial, onMerged }: MergeFormProps) {
  const [way, setWay] = useState<keyof typeof WAYS>("into");
  const [names, setNames] = useState({ into: into ?? "", push: "origin" });
  const { mutate, error, isPending, reset } = useMergeSwarm();
  const { label, icon, field, placeholder, promise } = WAYS[way];

  function merge() {
    const name = names[way].trim();
    const target = way === "push" ? { push: name || placeholder } : { into: name || undefined };
    mutate({ id, partial, ...target }, { onSuccess: onMerged });
  }

  return (
    <Form aria-label="Merge" className="space-y-2" onSend={() => isPending || merge()}>
      {error && (
        <p role="alert" className="wrap-anywhere max-h-32 overflow-y-auto whitespace-pre-wrap text-red">
          {error.message}
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <p className="text-faint text-sm max-md:order-last max-md:basis-full md:mr-auto">{promise}</p>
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
            onText={(text) => setNames({ ...names, [way]: text })}
          />
        </div>
        <SubmitButton label={partial ? `${label} the done cards` : label} icon={icon} disabled={isPending} />
      </div>
    </Form>
  );
}
