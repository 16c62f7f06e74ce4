import clsx from "clsx";
import { MessageSquarePlus, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import type { DiffSource } from "@/components/data/changes";
import { IconButton } from "@/components/ui/button";
import { CONTROL } from "@/components/ui/field";
import { blankComment, type LineComments, placeOf } from "./line-comments";
import { LineText } from "./line-text";
import type { ChangedFile, DiffLine, Side } from "./parse";
import { useTokens } from "./syntax/use-tokens";

const GUTTER =
  "relative flex shrink-0 select-none items-start bg-(--gutter) pr-2 text-right text-soft text-xs/5 *:w-10 md:*:w-11";

interface CodeLineProps {
  file: ChangedFile;
  source: DiffSource;
  line: DiffLine;
  /** The line that it replaces, or that replaces it. */
  counterpart?: DiffLine;
  /** Its half of a row, side by side. */
  side?: Side;
  /** Absent where no verdict can be given. */
  comments?: LineComments;
  /** It has room for one number, as on a phone. */
  narrow?: boolean;
}

export function CodeLine({ file, source, line, counterpart, side, comments, narrow }: CodeLineProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  const tokens = useTokens(source, file, line, side);
  const blank = blankComment(file.path, line);
  const comment = comments?.all.find((each) => placeOf(each) === placeOf(blank));
  const { kind, before, after } = line;
  const spare = narrow ? "hidden" : "max-md:hidden";
  const numbers = side ? (
    <span>{line[side]}</span>
  ) : (
    <>
      <span className={clsx(kind !== "removed" && spare)}>{before}</span>
      <span className={clsx(kind === "removed" && spare)}>{after}</span>
    </>
  );

  function begin() {
    // A phone raises its keyboard only for a field that takes the focus during the tap.
    if (!comment) flushSync(() => comments?.save(blank));
    box.current?.focus();
  }

  return (
    <>
      <div
        data-side={side}
        data-line={kind}
        className={clsx("group flex font-mono text-sm/5", comments && "by-touch:*:py-1.5")}
      >
        {comments ? (
          <button
            type="button"
            aria-label={`Comment on ${placeOf(blank)}`}
            className={clsx(GUTTER, "-outline-offset-2 by-touch:pl-4 hover:bg-hover")}
            onClick={begin}
          >
            <MessageSquarePlus className="absolute top-2.5 left-1.5 by-touch:block hidden size-3.5! text-accent" />
            {numbers}
            <span className="by-touch:hidden invisible absolute top-0 -right-4.5 grid size-5! place-items-center rounded bg-accent-solid text-white group-hover:visible">
              <MessageSquarePlus />
            </span>
          </button>
        ) : (
          <span className={GUTTER}>{numbers}</span>
        )}
        <span className="w-5 shrink-0 select-none text-center text-soft">
          {kind === "added" && "+"}
          {kind === "removed" && "−"}
        </span>
        <code className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap pr-3 [font-variant-ligatures:none] [tab-size:4]">
          <LineText line={line} counterpart={counterpart} tokens={tokens} />
        </code>
      </div>
      {comments && comment && (
        <div
          data-below={side}
          className={clsx("flex items-start gap-1 border-y bg-accent/5 py-2 pr-2 pl-3", !side && "md:pl-29")}
        >
          <textarea
            ref={box}
            aria-label={`Your comment on ${placeOf(comment)}`}
            placeholder="What should change here?"
            rows={2}
            value={comment.text}
            className={clsx(CONTROL, "field-sizing-content min-h-13 max-w-2xl resize-none py-1.5")}
            onChange={(event) => comments.save({ ...comment, text: event.target.value })}
          />
          <IconButton label="Remove the comment" icon={Trash2} onClick={() => comments.remove(comment)} />
        </div>
      )}
    </>
  );
}
