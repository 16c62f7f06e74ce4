import clsx from "clsx";
import { Scissors, X } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { DiffSource } from "@/components/data/changes";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CENTERED, Modal, ModalTitle } from "@/components/ui/modal";
import { withNothingHidden } from "@/components/ui/text";
import { useBackCloses } from "@/components/ui/use-back-closes";
import { count, list } from "@/lib/board/words";
import type { LineComments } from "./line-comments";
import { useReading } from "./use-reading";

const DiffView = lazy(async () => ({ default: (await import("./diff-view")).DiffView }));

export const FILLING = "inset-0 overflow-clip bg-raised md:inset-5 md:mx-auto md:max-w-440 md:rounded-xl md:border";

interface DiffDialogProps {
  /** The card or the swarm. */
  subjectId: string;
  title: string;
  badge?: ReactNode;
  /** A row below the title. */
  toolbar?: ReactNode;
  /** Absent for work that is not in git, which makes it a small dialog. */
  diff?: DiffSource;
  comments?: LineComments;
  start?: string;
  focused?: boolean;
  /** What is to be decided. */
  footer?: ReactNode;
  onClose: () => void;
  /** Read before the diff. */
  children?: ReactNode;
}

export function DiffDialog(props: DiffDialogProps) {
  const { subjectId, title, badge, toolbar, diff, footer, onClose, children, ...view } = props;
  useBackCloses(onClose);
  const reading = useReading(subjectId, diff?.data);
  const unshown = reading.files
    .filter(({ hunks, binary }) => !hunks && !binary)
    .map(({ path }) => withNothingHidden(path));
  const lead = (
    <div className="max-w-3xl space-y-3 p-4 empty:hidden">
      {children}
      {unshown.length > 0 && (
        <Callout tone="amber" icon={Scissors} heading={`${count(unshown.length, "file")} not shown yet`}>
          <p>The diff is too large to show whole. Press Load on {list(unshown, 5)}.</p>
        </Callout>
      )}
    </div>
  );

  return (
    <Modal
      onClose={onClose}
      // A toast lies outside the dialog.
      onInteractOutside={(event) => event.preventDefault()}
      className={diff ? FILLING : clsx(CENTERED, "max-w-2xl overflow-clip")}
    >
      <header className="flex h-12 shrink-0 items-center gap-2.5 border-b pr-2.5 pl-4">
        <ModalTitle className="truncate font-semibold text-lg tracking-tight">{title}</ModalTitle>
        {badge}
        <Button variant="quiet" icon={X} shortcut="Esc" aria-label="Close" className="ml-auto" onClick={onClose} />
      </header>
      {toolbar}
      {diff && reading.files.length > 0 ? (
        <Suspense fallback={<div className="grow" />}>
          <DiffView key={subjectId} reading={reading} source={diff} {...view}>
            {lead}
          </DiffView>
        </Suspense>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div tabIndex={0} className="min-h-0 grow overflow-y-auto -outline-offset-2">
          {lead}
          {diff && <p className="p-4 text-faint">{diff.error?.message ?? (diff.data && "No file was changed.")}</p>}
        </div>
      )}
      <footer className="shrink-0 border-t px-4 py-3 empty:hidden">{footer}</footer>
    </Modal>
  );
}
