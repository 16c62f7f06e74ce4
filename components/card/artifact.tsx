import { Copy, Download, FileText } from "lucide-react";
import { toast } from "sonner";
import { download } from "@/components/data/files";
import { Button, IconButton } from "@/components/ui/button";
import { shorten } from "@/lib/board/words";

/** Muster's copy of a file that a worker handed on. With no means to fetch it, there is still its path. */
export function Artifact({ path, fetch }: { path: string; fetch?: () => Promise<Blob> }) {
  const name = path.split(/[\\/]/).at(-1) ?? path;
  return (
    <span className="inline-flex gap-0.5">
      <Button
        icon={fetch ? Download : FileText}
        title={fetch ? `Download ${name}` : `Copy the path ${path}`}
        onClick={() => (fetch ? download(name, fetch()) : copyPath(path))}
      >
        {shorten(name, 32)}
      </Button>
      {fetch && <IconButton label="Copy its path" icon={Copy} onClick={() => copyPath(path)} />}
    </span>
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
