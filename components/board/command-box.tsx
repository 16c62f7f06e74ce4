import clsx from "clsx";
import { Faults } from "@/components/create/faults";
import { useBoardSettings } from "@/components/create/swarm/fields";
import { useCreateCard } from "@/components/data/cards";
import { useParam } from "@/components/navigation/params";
import { CONTROL } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { useDraft } from "@/components/ui/use-draft";
import { shorten } from "@/lib/board/words";
import type { Work } from "./columns";

/** Enter makes a card of the command, in the phase that is shown or else the one that is under way. */
export function CommandBox({ work, draft, onClose }: { work: Work; draft: boolean; onClose: () => void }) {
  const [{ name: board, dir: boardDir }, chosen] = [useBoardSettings(), useParam("phase")];
  const create = useCreateCard(work.id);
  const { text, setText, clear } = useDraft(`command ${work.id ?? board}`);
  const { phases } = work;
  const phase =
    phases.find(({ id }) => id === chosen) ?? phases.find(({ status }) => status !== "done") ?? phases.at(-1);
  const dir = work.id ? work.workspace !== "scratch" && work.dir : boardDir;
  // A draft may leave the choice to its start.
  const within = work.workspace === null ? `${dir}, or in a worktree if an agent writes there` : dir;
  const place = !dir ? "an empty folder" : work.workspace === "worktree" ? `a worktree of ${dir}` : within;

  function add() {
    if (!text.trim()) return;
    const card = work.id ? { run: text, phase: phase?.name } : { run: text, board };
    create.mutate({ card, draft }, { onSuccess: () => clear(text) });
  }

  return (
    <Form
      className="sticky top-0 z-1 mx-1.5 mb-1 space-y-1.5 rounded-lg border bg-raised p-1.5 shadow-card"
      onSend={add}
    >
      <textarea
        // biome-ignore lint/a11y/noAutofocus: the box is opened in order to type in it
        autoFocus
        aria-label="Command"
        placeholder="A command, then Enter"
        spellCheck={false}
        autoCapitalize="none"
        rows={1}
        value={text}
        className={clsx(CONTROL, "field-sizing-content max-h-40 min-h-8 resize-none py-1.5 font-mono text-sm")}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape") onClose();
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <p className="wrap-anywhere px-1 text-faint text-xs">
        {phases.length > 1 && phase ? `It joins ${shorten(phase.name, 40)}, and runs` : "It runs"} in {place}.
      </p>
      <Faults error={create.error} />
    </Form>
  );
}
