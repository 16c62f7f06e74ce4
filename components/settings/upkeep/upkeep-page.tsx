"use client";

import { DatabaseBackup, Download, Eraser, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import type { Action } from "@/components/actions/action";
import { deleting } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { useConfig } from "@/components/data/config";
import { useBackups, useCreateBackup } from "@/components/data/settings";
import { Unloaded } from "@/components/navigation/page";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { Moment } from "@/components/ui/time";
import { inMegabytes } from "@/lib/board/limits";
import type { Backup } from "@/lib/contract/upkeep";
import { Figures, PartDialog, PartHeading } from "../config-parts";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { PruneDialog } from "./prune-dialog";

const EMPTY = "One holds the database, the config and the runs’ files. Keep a copy on another disk.";

export function UpkeepPage() {
  const backUp = useCreateBackup();
  const onError = (error: Error) => toast.error(error.message);
  return (
    <SettingsPage
      section={SECTIONS.upkeep}
      about={
        <>
          A backup stops no work. To go back to one, stop the server and run <Code>muster restore FILE</Code>.
        </>
      }
      actions={
        <Button
          variant="primary"
          icon={Plus}
          disabled={backUp.isPending}
          onClick={() => backUp.mutate({}, { onError })}
        >
          {backUp.isPending ? "Backing up…" : "Back up now"}
        </Button>
      }
    >
      <Listing
        label="Backups"
        query={useBackups()}
        empty={<EmptyState icon={DatabaseBackup} title="No backups here" text={EMPTY} />}
      >
        {(backup) => <BackupEntry key={backup.name} backup={backup} />}
      </Listing>
      <Retention />
    </SettingsPage>
  );
}

function BackupEntry({ backup: { name, bytes, madeAt } }: { backup: Backup }) {
  // The browser saves it as it comes, however large it is.
  const download = () => window.location.assign(`/api/backups/${encodeURIComponent(name)}`);
  return (
    <Entry
      icon={DatabaseBackup}
      name={name}
      summary={
        <>
          <Moment at={madeAt} />, {inMegabytes(bytes)}
        </>
      }
      actions={
        <>
          <Button icon={Download} onClick={download}>
            Download
          </Button>
          <ActionButton action={deletion(name)} variant="quiet" />
        </>
      }
    />
  );
}

function deletion(name: string): Action {
  return deleting({ name: "deleteBackup", input: { name } }, "Delete this backup?", `${name} cannot be brought back.`);
}

function Retention() {
  const { data: config, error } = useConfig();
  const [dialog, setDialog] = useState<"change" | "prune">();
  const close = () => setDialog(undefined);
  if (!config) return <Unloaded what="the retention" error={error} />;
  return (
    <>
      <PartHeading title="Retention" about="Counted from a swarm’s end. Cards, handoffs and artifacts always stay.">
        {Object.keys(config.retention).length > 0 && (
          <Button icon={Eraser} onClick={() => setDialog("prune")}>
            Prune now…
          </Button>
        )}
        <Button icon={Pencil} onClick={() => setDialog("change")}>
          Change retention
        </Button>
      </PartHeading>
      <Figures config={config} part="retention" />
      {dialog === "change" && <PartDialog config={config} part="retention" onClose={close} />}
      {dialog === "prune" && <PruneDialog onClose={close} />}
    </>
  );
}
