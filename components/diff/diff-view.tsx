import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { ListTree } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { DiffSource } from "@/components/data/changes";
import { Button } from "@/components/ui/button";
import { Meter } from "@/components/ui/progress";
import { DiffRow } from "./diff-row";
import { Totals } from "./figures";
import { FileHeading, ReviewedMark } from "./file-heading";
import { FileTree } from "./file-tree";
import { LayoutSwitch, selectWithinSide, useLayout } from "./layout";
import type { LineComments } from "./line-comments";
import type { ChangedFile, DiffLine } from "./parse";
import { indexOf, type Layout, linesIn } from "./rows";
import type { Reading } from "./use-reading";
import { useRows } from "./use-rows";

const HEIGHTS = { lead: 160, heading: 40, note: 28, load: 52, images: 280, gap: 28, line: 20, pair: 20 };
/** As the `by-touch` styles have it. A jump over thousands of lines misses if their height is guessed wrong. */
const BY_TOUCH = { query: "(pointer: coarse), (width < 48rem)", heights: { ...HEIGHTS, line: 32, pair: 32 } };
const LEAD = { kind: "lead", key: "\0", file: undefined } as const;

interface Target {
  path: string;
  line?: DiffLine;
}

interface DiffViewProps {
  reading: Reading;
  source: DiffSource;
  comments?: LineComments;
  /** The path of the file to begin at. */
  start?: string;
  /** It takes the focus when it appears, so that keys scroll it. */
  focused?: boolean;
  /** Stands above the first file, and scrolls away with it. */
  children?: ReactNode;
}

/** The files beside their lines. Only the lines in sight exist in the page. */
export function DiffView({ reading, source, comments, start, focused, children }: DiffViewProps) {
  const { files, reviewed } = reading;
  const [layout, setLayout] = useLayout();
  const shown = useRows(reading, source, { layout, start, comments: comments?.all });
  const { isOpen, setOpen } = shown;
  const rows = useMemo(() => [LEAD, ...shown.rows], [shown.rows]);

  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focused && !(document.activeElement instanceof HTMLTextAreaElement)) scroller.current?.focus();
  }, [focused]);
  const heights = comments && matchMedia(BY_TOUCH.query).matches ? BY_TOUCH.heights : HEIGHTS;
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => heights[rows[index]?.kind ?? "line"],
    // The heading of the file at the top stays in sight, however far above its place is.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) => {
        const heading = rows.findLastIndex(({ kind }, index) => index <= range.startIndex && kind === "heading");
        return [...new Set([Math.max(0, heading), ...defaultRangeExtractor(range)])].sort((a, b) => a - b);
      },
      [rows],
    ),
    overscan: 20,
    useFlushSync: false,
  });
  const items = list.getVirtualItems();
  const current = rows[list.range?.startIndex ?? 0]?.file;

  const [showsTree, setShowsTree] = useState(false);
  const [target, goTo] = useState<Target | undefined>(start ? { path: start } : undefined);
  const scrollTo = useEffectEvent(({ path, line }: Target) =>
    list.scrollToIndex(1 + indexOf(shown.rows, path, line), { align: "start" }),
  );
  useEffect(() => {
    if (target) scrollTo(target);
  }, [target]);

  function fold(file: ChangedFile, open: boolean) {
    setOpen(file, open);
    if (file === current) goTo({ path: file.path });
  }

  const choose = useCallback(
    (file: ChangedFile) => {
      setOpen(file, true);
      goTo({ path: file.path });
      setShowsTree(false);
    },
    [setOpen],
  );

  /** The line at the top stays there. */
  function changeLayout(chosen: Layout) {
    const top = shown.rows
      .slice(Math.max(0, (list.range?.startIndex ?? 0) - 1))
      .find((row) => row.kind === "heading" || linesIn(row).length > 0);
    setLayout(chosen);
    if (current && top) goTo({ path: top.file.path, line: linesIn(top)[0] });
  }

  return (
    <>
      <div className="flex h-10 shrink-0 items-center gap-3 border-b px-3 pointer-coarse:h-12 md:px-4">
        <Button
          icon={ListTree}
          aria-expanded={showsTree}
          className="md:hidden"
          onClick={() => setShowsTree(!showsTree)}
        >
          Files
        </Button>
        <Totals files={files} />
        {comments && (
          <span className="truncate text-faint text-sm max-md:hidden">Click a line’s number to comment on it.</span>
        )}
        <span className="ml-auto whitespace-nowrap text-sm text-soft">{reading.progress}</span>
        <Meter fraction={reviewed.size / files.length} tone="green" className="w-20 max-sm:hidden" />
        <LayoutSwitch layout={layout} onChoose={changeLayout} />
      </div>
      <div className="relative flex min-h-0 flex-1">
        <div
          className={clsx(
            "shrink-0 overflow-y-auto bg-raised p-1.5 max-md:absolute max-md:inset-0 max-md:z-20 md:w-68 md:border-r",
            !showsTree && "max-md:hidden",
          )}
        >
          <FileTree reading={reading} rowsAtFirst={200} current={current} onChoose={choose} />
        </div>
        <section
          ref={scroller}
          aria-label="Diff"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          className={clsx(
            "min-w-0 flex-1 scroll-pt-10 overflow-y-auto overscroll-contain -outline-offset-2",
            focused && "outline-none",
          )}
        >
          <div className="relative" style={{ height: list.getTotalSize() }} onPointerDown={selectWithinSide}>
            {items.map(({ key, index, start: top }) => {
              const row = rows[index];
              if (!row) return null;
              const sticks = row.kind === "heading" && row.file === current;
              return (
                <div
                  key={key}
                  ref={list.measureElement}
                  data-index={index}
                  className={sticks ? "sticky z-10" : "absolute inset-x-0"}
                  style={{ top: sticks ? -1 : top }}
                >
                  {row.kind === "lead" && children}
                  {row.kind === "heading" && (
                    <FileHeading
                      file={row.file}
                      open={isOpen(row.file)}
                      onToggle={() => fold(row.file, !isOpen(row.file))}
                    >
                      <ReviewedMark
                        file={row.file}
                        reviewed={reviewed.has(row.file)}
                        onMark={(isReviewed) => {
                          reading.mark(row.file, isReviewed);
                          fold(row.file, !isReviewed);
                        }}
                      />
                    </FileHeading>
                  )}
                  {row.kind !== "lead" && row.kind !== "heading" && (
                    <DiffRow row={row} reader={shown.reader} comments={comments} />
                  )}
                </div>
              );
            })}
          </div>
        </section>
      </div>
    </>
  );
}
