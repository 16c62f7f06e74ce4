import { Folder, FolderSearch } from "lucide-react";
import { toast } from "sonner";
import { offerRestore } from "@/components/actions/trash";
import { Faults } from "@/components/create/faults";
import { PlaceNote } from "@/components/create/place/sentence";
import { useSavingOutlook } from "@/components/data/saved-plans";
import { useSavePlan } from "@/components/data/settings";
import { Warnings } from "@/components/status/warnings";
import { handle, savedPlanDocumentSchema } from "@/lib/board/saved-plan";

/** What the forms for a new saved plan and for an old one share. The plan is checked as it is typed. */
export function useSaving({ name, plan, board }: { name: string; plan: string; board: string }, onClose: () => void) {
  const save = useSavePlan();
  const isBlank = plan.trim() === "";
  const checked = useSavingOutlook(
    isBlank ? undefined : { name: handle.safeParse(name).data ?? "unnamed", plan, board },
  );
  const refused = save.variables?.plan === plan ? save.error : null;
  const isSent = save.isPending || save.isSuccess;

  function onSuccess({ replaced, warnings }: { replaced: boolean; warnings: string[] }) {
    if (replaced) offerRestore(`Replaced the plan “${name}”.`, `plan:${name}`);
    for (const warning of warnings) toast(warning);
    onClose();
  }

  return {
    isSent,
    disabled: isBlank || isSent,
    /** `replaces` is the version that was edited. */
    save: (replaces?: number) => save.mutate({ name, plan, board, replaces }, { onSuccess }),
    editor: { plan, schema: savedPlanDocumentSchema, error: refused ?? checked.error },
    findings: (
      <>
        {refused ? <Faults error={refused} /> : <Faults error={checked.error} unasked />}
        {checked.forecast && <Directory dir={checked.forecast.dir} />}
        <Warnings warnings={checked.forecast?.warnings ?? []} />
      </>
    ),
  };
}

function Directory({ dir }: { dir: string | null }) {
  return dir === null ? (
    <PlaceNote icon={FolderSearch} tone="amber">
      It names no “dir”. Unless one is chosen as it is started by hand, its cards get empty scratch directories.
    </PlaceNote>
  ) : (
    <PlaceNote icon={Folder}>
      Its directory is <span className="font-mono text-ink">{dir}</span>.
    </PlaceNote>
  );
}
