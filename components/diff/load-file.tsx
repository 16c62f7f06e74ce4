import { UnfoldVertical } from "lucide-react";
import { useOperation } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { withNothingHidden } from "@/components/ui/text";

/** In place of the lines of a file that the patch left out. */
export function LoadFile({ path, onLoad }: { path: string; onLoad: () => Promise<void> }) {
  const { mutate, isPending, error } = useOperation<void, void>(onLoad);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-3 py-3 text-sm md:pl-29">
      <Button icon={UnfoldVertical} disabled={isPending} onClick={() => mutate()}>
        {isPending ? "Loading…" : "Load"} <span className="sr-only">{withNothingHidden(path)}</span>
      </Button>
      {error ? (
        <p role="alert" className="wrap-anywhere text-red">
          {error.message}
        </p>
      ) : (
        <p className="text-soft">Too large to show with the rest.</p>
      )}
    </div>
  );
}
