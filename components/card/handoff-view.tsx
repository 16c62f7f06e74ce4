import { FileText } from "lucide-react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Clamp } from "@/components/ui/clamp";
import { DataTree } from "@/components/ui/data-tree";
import { Prose } from "@/components/ui/prose";
import type { Handoff } from "@/lib/board/handoff";
import { shorten } from "@/lib/board/words";

export function HandoffView({ handoff: { summary, data, artifacts } }: { handoff: Handoff }) {
  return (
    <div className="space-y-2.5">
      <Clamp>{summary.trim() ? <Prose>{summary}</Prose> : <p className="text-faint">No summary.</p>}</Clamp>
      {data !== null && data !== undefined && (
        <div className="rounded-md border bg-raised px-2.5 py-2">
          <DataTree value={data} />
        </div>
      )}
      {artifacts.length > 0 && (
        <ul aria-label="Artifacts" className="flex flex-wrap gap-1.5">
          {artifacts.map((path) => (
            <li key={path}>
              <Button icon={FileText} title={`Copy the path ${path}`} onClick={() => copyPath(path)}>
                {shorten(path.split(/[\\/]/).at(-1) ?? path, 40)}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

async function copyPath(path: string) {
  try {
    await navigator.clipboard.writeText(path);
    toast("The file’s path is on your clipboard.");
  } catch {
    toast(path);
  }
}
