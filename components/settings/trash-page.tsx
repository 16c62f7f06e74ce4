"use client";

import { useMutation } from "@tanstack/react-query";
import {
  CalendarClock,
  Columns3,
  FileText,
  FlaskConical,
  LayoutTemplate,
  type LucideIcon,
  Paperclip,
  StickyNote,
  Trash2,
  Undo2,
} from "lucide-react";
import { toast } from "sonner";
import { deleting } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { restoreFromTrash, useTrash } from "@/components/data/trash";
import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { EmptyState } from "@/components/ui/empty-state";
import { Moment } from "@/components/ui/time";
import { TRASH_DAYS, type Trashed, type TrashKind } from "@/lib/board/trash";
import { shorten } from "@/lib/board/words";
import { Entry, Listing } from "./listing";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

const LOOKS: Record<TrashKind, { label: string; icon: LucideIcon }> = {
  card: { label: "Card", icon: StickyNote },
  phase: { label: "Phase", icon: Columns3 },
  attachment: { label: "Attachment", icon: Paperclip },
  plan: { label: "Saved plan", icon: FileText },
  schedule: { label: "Schedule", icon: CalendarClock },
  template: { label: "Template", icon: LayoutTemplate },
  experiment: { label: "Experiment", icon: FlaskConical },
};

const EMPTY = "Deleted cards, phases, attachments, saved plans, schedules, templates and experiments come here.";

export function TrashPage() {
  return (
    <SettingsPage section={SECTIONS.trash} about={`What was deleted or replaced is kept whole for ${TRASH_DAYS} days.`}>
      <Listing
        label="Trash"
        query={useTrash()}
        empty={<EmptyState icon={Trash2} title="The trash is empty" text={EMPTY} />}
      >
        {(entry) => <TrashEntry key={entry.id} entry={entry} />}
      </Listing>
    </SettingsPage>
  );
}

function TrashEntry({ entry }: { entry: Trashed }) {
  const { id, kind, name, title, from, replaced, deletedAt, keptUntil } = entry;
  const { label, icon } = LOOKS[kind];
  const shown = shorten(title || name, 80);
  const restore = useMutation({
    mutationFn: () => restoreFromTrash(id).then(() => toast(`Brought back “${shown}”.`)),
    onError: (error) => void toast.error(error.message),
  });
  const verb = { name: "eraseFromTrash", input: { entry: id } } as const;
  return (
    <Entry
      icon={icon}
      name={shown}
      badges={<Chip>{title ? `${label} ${name}` : label}</Chip>}
      summary={
        <>
          {from !== null && <span className="block text-soft">From {shorten(from, 120)}</span>}
          {replaced ? "Replaced" : "Deleted"} <Moment at={deletedAt} />, and kept until <Moment at={keptUntil} />
        </>
      }
      actions={
        <>
          {/* The first click of a double click may already have put the next entry under the pointer. */}
          <Button icon={Undo2} disabled={restore.isPending} onClick={({ detail }) => detail < 2 && restore.mutate()}>
            Bring back
          </Button>
          <ActionButton
            action={deleting(verb, `Erase “${shown}”?`, "This cannot be undone.", "Erase")}
            variant="quiet"
          />
        </>
      }
    />
  );
}
