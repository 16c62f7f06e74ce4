import clsx from "clsx";
import { ArrowDown } from "lucide-react";
import type { ReactNode } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { Button } from "@/components/ui/button";

/** With `follow` it stays at the end as output arrives, until the person scrolls away or opens a line. */
export function Log({ follow = false, tall, children }: { follow?: boolean; tall: boolean; children: ReactNode }) {
  const { scrollRef, contentRef, isAtBottom, scrollToBottom, stopScroll } = useStickToBottom({
    initial: follow && "instant",
    resize: "instant",
  });

  return (
    <div className="relative">
      <div
        ref={scrollRef}
        role="log"
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className={clsx(
          "overflow-y-auto rounded-lg border bg-well",
          tall ? "max-h-[max(18rem,100dvh-32rem)]" : "max-h-72",
        )}
        onClickCapture={({ target }) => target instanceof Element && target.closest("summary, button") && stopScroll()}
      >
        <div ref={contentRef} className="px-3 py-2.5 text-sm">
          {children}
        </div>
      </div>
      {follow && !isAtBottom && (
        <Button icon={ArrowDown} className="absolute right-4 bottom-2" onClick={() => scrollToBottom("instant")}>
          Follow
        </Button>
      )}
    </div>
  );
}
