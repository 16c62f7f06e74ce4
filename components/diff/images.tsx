import clsx from "clsx";
import { useState } from "react";
import { useImage } from "@/components/data/blobs";
import type { DiffSource } from "@/components/data/changes";
import { formatBytes, withNothingHidden } from "@/components/ui/text";
import { imageTypeOf } from "./image-types";
import type { ChangedFile } from "./parse";

const LOOKS = {
  Before: { caption: "text-red", frame: "border-red/60" },
  After: { caption: "text-green", frame: "border-green/60" },
  Unchanged: { caption: "text-soft", frame: "border-line-strong" },
};

/** A picture as it was and as it is. */
export function Images({ file, source }: { file: ChangedFile; source: DiffSource }) {
  const { before, after } = file.blobs;
  const versions =
    before === after
      ? ([["Unchanged", after]] as const)
      : ([
          ["Before", before],
          ["After", after],
        ] as const);
  return (
    <div className="flex justify-center gap-4 p-4">
      {versions.map(
        ([name, blob]) => blob && <Version key={blob} name={name} blob={blob} file={file} source={source} />,
      )}
    </div>
  );
}

interface VersionProps {
  name: keyof typeof LOOKS;
  blob: string;
  file: ChangedFile;
  source: DiffSource;
}

function Version({ name, blob, file, source }: VersionProps) {
  const { data: image, error } = useImage(source, blob, imageTypeOf(file) ?? "");
  const [size, setSize] = useState<string>();
  const [isBroken, setIsBroken] = useState(false);
  const broken = `${file.binary ? "A binary file" : "A file"} that cannot be shown as a picture`;
  // A drawing often has no size of its own, and would fill whatever room it is given.
  const facts = [file.binary && size, image && formatBytes(image.bytes)].filter(Boolean).join(" · ");
  return (
    <figure className="flex min-w-0 max-w-2xl flex-1 flex-col items-center gap-2 text-sm">
      <figcaption className="text-center">
        <span className={clsx("font-medium", LOOKS[name].caption)}>{name}</span>{" "}
        <span className="ml-1 text-faint">{facts}</span>
      </figcaption>
      {image && !isBroken ? (
        <img
          src={image.url}
          alt={`${name}: ${withNothingHidden(file.path)}`}
          className={clsx(
            "diff-checkered min-h-4 min-w-4 border object-contain",
            file.binary ? "max-h-96" : "max-h-40",
            LOOKS[name].frame,
          )}
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) => setSize(`${naturalWidth} × ${naturalHeight}`)}
          onError={() => setIsBroken(true)}
        />
      ) : (
        <p className="text-center text-faint">{isBroken ? broken : (error?.message ?? "Loading…")}</p>
      )}
    </figure>
  );
}
