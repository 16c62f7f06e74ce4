"use client";

import { ListOrdered, Monitor, Network, Pencil } from "lucide-react";
import { useConfig } from "@/components/data/config";
import { useStatus } from "@/components/data/pushed";
import { Chip } from "@/components/ui/chip";
import { CopyBlock } from "@/components/ui/copy-block";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Meter } from "@/components/ui/progress";
import { count } from "@/lib/board/words";
import type { ConfigView } from "@/lib/contract/setup";
import type { MachineView } from "@/lib/contract/status";
import { PartDialog } from "../config-parts";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";

export function MachinesPage() {
  const { data: config, error } = useConfig();
  const machines = useStatus()?.machines;
  const isSetUp = config?.temporal.address !== undefined;
  const advice = isSetUp
    ? "Start a worker on one, as shown below."
    : "Every card runs on this one. To use more, set up Temporal.";
  return (
    <SettingsPage
      section={SECTIONS.machines}
      about="The cards of a profile with a queue run on the machines that serve it. Limits and budgets hold across them all."
      actions={
        config && (
          <DialogButton
            label={isSetUp ? "Change Temporal" : "Set up Temporal"}
            variant={isSetUp ? "plain" : "primary"}
            icon={Pencil}
          >
            {(close) => <PartDialog config={config} part="temporal" onClose={close} />}
          </DialogButton>
        )
      }
    >
      <Listing
        label="Machines"
        query={{ data: config && machines, error }}
        empty={<EmptyState icon={Network} title="No other machines" text={advice} />}
      >
        {(machine) => <MachineEntry key={machine.id} machine={machine} />}
      </Listing>
      {config && isSetUp && <HowToAdd config={config} />}
    </SettingsPage>
  );
}

function MachineEntry({ machine: { name, queue, busy, capacity, draining } }: { machine: MachineView }) {
  return (
    <Entry
      icon={Monitor}
      name={name}
      badges={<Chip icon={ListOrdered}>{queue}</Chip>}
      summary={draining ? `Draining: ${count(busy, "run")} to finish` : `${busy} of ${count(capacity, "run")}`}
    >
      <Meter fraction={busy / capacity} tone={draining ? "amber" : "blue"} className="h-1!" />
    </Entry>
  );
}

function HowToAdd({ config }: { config: ConfigView }) {
  const queue = config.profiles
    .map(({ settings }) => String(settings.queue ?? ""))
    .find((name) => /^[\w.-]+$/.test(name));
  const command = `muster worker --temporal ${config.temporal.address} --queue ${queue ?? "NAME"}`;
  return (
    <section className="space-y-2 pt-4">
      <h2 className="font-semibold text-xl tracking-tight">Add a machine</h2>
      <p className="text-pretty text-soft">
        Give a profile a queue, make a worker’s token under Tokens, and run this on the machine.
      </p>
      <CopyBlock what="the command">{`MUSTER_URL=${location.origin} MUSTER_TOKEN=TOKEN \\\n  ${command}`}</CopyBlock>
    </section>
  );
}
