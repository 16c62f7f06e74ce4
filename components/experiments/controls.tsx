import { Ban, Download, Ellipsis, Pause, Play, Repeat, Trash2 } from "lucide-react";
import { toast } from "sonner";
import type { Action } from "@/components/actions/action";
import { ActionButton, usePerform } from "@/components/actions/perform";
import { offerRestore } from "@/components/actions/trash";
import { readTrialsAsCsv, useDeleteExperiment, useRerunExperiment } from "@/components/data/experiments";
import { useMay } from "@/components/data/me";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useLeave } from "@/components/navigation/use-leave";
import { Button, IconButton } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { Menu, MenuItem } from "@/components/ui/menu";
import { isResumable } from "@/lib/board/experiment";
import { messageOf } from "@/lib/board/refusal";
import { shorten } from "@/lib/board/words";
import type { ExperimentResult } from "@/lib/contract/experiments";

const report = (error: unknown) => void toast.error(messageOf(error));

export function Controls({ experiment }: { experiment: ExperimentResult }) {
  const { id, title, status } = experiment;
  const saveCsv = () => readTrialsAsCsv(id).then((csv) => download(title, "csv", csv), report);
  return (
    <>
      {status === "running" && (
        <ActionButton
          action={{ label: "Pause", icon: Pause, verb: { name: "pauseExperiment", input: { id } } }}
          title="The trial that is cut short runs afresh when you resume."
        />
      )}
      {(status === "paused" || status === "failed") && (
        <ActionButton
          variant="primary"
          action={{ label: "Resume", icon: Play, verb: { name: "resumeExperiment", input: { id } } }}
          title="It carries on with the profiles and files that it began with."
        />
      )}
      <Menu
        trigger={
          <Button icon={Download}>
            <span className="max-sm:sr-only">Download</span>
          </Button>
        }
      >
        <MenuItem
          icon={Download}
          label="All of it as JSON"
          onSelect={() => download(title, "json", JSON.stringify(experiment, null, 2))}
        />
        <MenuItem icon={Download} label="The trials as CSV" onSelect={saveCsv} />
      </Menu>
      <MoreActions experiment={experiment} />
    </>
  );
}

function MoreActions({ experiment: { id, title, status, rerunnable } }: { experiment: ExperimentResult }) {
  const [perform, may, leave, board] = [usePerform(), useMay(), useLeave(), useBoard().name];
  const [rerun, removal] = [useRerunExperiment(), useDeleteExperiment()];
  if (!may("deleteExperiment")) return null;
  const shown = shorten(title, 80);
  const cancel: Action = {
    label: "Cancel experiment",
    icon: Ban,
    verb: { name: "cancelExperiment", input: { id } },
    confirmation: {
      title: `Cancel “${shown}”?`,
      text: "It keeps the trials that are in, gets no verdict, and cannot be resumed.",
      danger: true,
    },
  };
  const runAgain = () => rerun.mutateAsync({ id }).then((next) => leave(routes.experiment(board, next.id)), report);
  const remove = () =>
    removal.mutateAsync({ id }).then(() => {
      leave(routes.experiments(board));
      offerRestore(`Deleted the experiment “${shown}”.`, id);
    }, report);
  return (
    <Menu trigger={<IconButton label="More actions" icon={Ellipsis} />}>
      {rerunnable && !rerun.isPending && <MenuItem icon={Repeat} label="Run again" onSelect={runAgain} />}
      {isResumable(status) && <MenuItem icon={cancel.icon} label={cancel.label} onSelect={() => perform(cancel)} />}
      <MenuItem icon={Trash2} label="Delete" onSelect={remove} />
    </Menu>
  );
}
