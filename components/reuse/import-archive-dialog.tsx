import { SquareTerminal } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { Faults } from "@/components/create/faults";
import { FilePicker } from "@/components/create/import/file-picker";
import { useIntake } from "@/components/create/import/intake";
import { useArchivePreview, useImportArchive } from "@/components/data/archives";
import { useBoards } from "@/components/data/boards";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Warnings } from "@/components/status/warnings";
import { SubmitButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Choice } from "@/components/ui/choices";
import { Dialog } from "@/components/ui/dialog";
import { Field, Options, Select } from "@/components/ui/field";
import { count } from "@/lib/board/words";
import type { ImportedArchive } from "@/lib/contract/archives";

const MOST_SWARMS = 8;

export function ImportArchiveDialog({ first, onClose }: OverlayProps & { first?: File }) {
  const [file, setFile] = useState(first);
  const [board, setBoard] = useState<string>();
  const [allowCommands, setAllowCommands] = useState(false);
  const [copy, setCopy] = useState(false);
  const { data: preview, error, isPlaceholderData: stale } = useArchivePreview(file, copy);
  const here = useArchivePreview(file, false).data?.swarms.filter(({ skipped }) => skipped).length ?? 0;
  const boards = useBoards().data?.map(({ name }) => name) ?? [];
  const save = useImportArchive();
  const intake = useIntake("archive", choose, onClose);
  const isAllHere = here > 0 && !copy && here === preview?.swarms.length;
  const ready = preview && !stale && !isAllHere && (allowCommands || preview.commands.length === 0) && !save.isPending;

  function choose([chosen]: File[]) {
    setFile(chosen);
    setBoard(undefined);
    setCopy(false);
    // Consent is for the commands that were shown.
    setAllowCommands(false);
    save.reset();
  }

  function chooseCopy(wanted: boolean) {
    setCopy(wanted);
    // The copies may bring commands of their own.
    setAllowCommands(false);
  }

  function onSuccess({ swarms, board }: ImportedArchive) {
    const added = swarms.filter(({ skipped }) => !skipped).length;
    toast(added > 0 ? `Imported ${count(added, "swarm")} to the board “${board}”.` : "Nothing in it was new.");
    onClose();
  }

  return (
    <Dialog
      wide
      title="Import an archive"
      onClose={onClose}
      onSubmit={() => ready && save.mutate({ archive: preview.archive, board, allowCommands, copy }, { onSuccess })}
      actions={<SubmitButton label="Import" disabled={!ready} />}
    >
      <FilePicker names={file ? [file.name] : []} {...intake}>
        The JSON that Muster exported. Nothing starts: unfinished swarms come in paused.
      </FilePicker>
      {preview && (
        <>
          <Field label="Board">
            <Select value={board ?? preview.board} onText={setBoard}>
              {!boards.includes(preview.board) && <option value={preview.board}>{preview.board} (new)</option>}
              <Options names={boards} />
            </Select>
          </Field>
          <Swarms swarms={preview.swarms} />
          {here > 0 && (
            <Choice
              type="checkbox"
              label={`Import a copy of the ${here === 1 ? "swarm that is" : `${here} swarms that are`} already here`}
              description="A copy has new ids, and the same history and directory."
              checked={copy}
              onChange={({ target }) => chooseCopy(target.checked)}
            />
          )}
          <Warnings warnings={preview.warnings} />
          {preview.commands.length > 0 && (
            <Callout tone="amber" icon={SquareTerminal} heading={`It has ${count(preview.commands.length, "command")}`}>
              <Commands commands={preview.commands} />
              <Choice
                type="checkbox"
                data-unkept
                label="Allow these commands"
                description="They run with your rights when a swarm is started, resumed or retried."
                checked={allowCommands}
                onChange={({ target }) => setAllowCommands(target.checked)}
              />
            </Callout>
          )}
        </>
      )}
      <Faults error={save.error ?? error} />
    </Dialog>
  );
}

function Swarms({ swarms }: Pick<ImportedArchive, "swarms">) {
  return (
    <ul aria-label="Swarms in the archive" className="divide-y rounded-lg border empty:hidden">
      {swarms.slice(0, MOST_SWARMS).map(({ id, title, status, board, cards, skipped }) => (
        <li key={id} className="flex justify-between gap-3 px-3 py-1.5">
          <span className="truncate font-medium">{title}</span>
          <span className="shrink-0 text-soft">
            {skipped ? `Already here, on “${board}”` : `${count(cards, "card")}, ${status}`}
          </span>
        </li>
      ))}
      {swarms.length > MOST_SWARMS && <li className="px-3 py-1.5 text-soft">And {swarms.length - MOST_SWARMS} more</li>}
    </ul>
  );
}

function Commands({ commands }: Pick<ImportedArchive, "commands">) {
  return (
    <ul aria-label="Commands" className="space-y-1.5 text-sm">
      {commands.map(({ command, where }) => (
        <li key={command}>
          <code className="block whitespace-pre-wrap font-mono">{command}</code>
          <span className="text-soft">From {where}</span>
        </li>
      ))}
    </ul>
  );
}
