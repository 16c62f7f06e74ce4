import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "./button";

/** Text that is there to be taken away. `what` finishes the button's name: "Copy the token". */
export function CopyBlock({ what, children }: { what: string; children: string }) {
  const [copied, setCopied] = useState(false);
  const block = useRef<HTMLPreElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(children);
      setCopied(true);
    } catch {
      if (block.current) window.getSelection()?.selectAllChildren(block.current);
      toast("This browser keeps its clipboard from the page. The text is selected, for you to copy.");
    }
  }

  return (
    <div className="flex items-start gap-2 rounded-lg border bg-well p-1.5 pl-3">
      <pre ref={block} className="wrap-anywhere min-w-0 flex-1 self-center whitespace-pre-wrap py-1 font-mono text-sm">
        {children}
      </pre>
      <Button icon={copied ? Check : Copy} onClick={copy} onBlur={() => setCopied(false)}>
        {copied ? "Copied" : "Copy"} <span className="sr-only">{what}</span>
      </Button>
    </div>
  );
}
