import { Code } from "@/components/ui/code";
import { CopyBlock } from "@/components/ui/copy-block";
import { withNothingHidden } from "@/components/ui/text";

const MARKED = /^(?<files>.+) The conflicts are marked in (?<path>.+)\. Resolve them there /s;

/** A card that an earlier release blocked has no merge open in its worktree. */
const UNMARKED = /^(?<files>.+) Resolve it in (?<path>.+) after `(?<merge>git merge \S+)` /s;

/** The files in conflict, and where they can be resolved. `text` says both. */
export function Conflict({ text }: { text: string }) {
  const { files, path, merge } = (MARKED.exec(text) ?? UNMARKED.exec(text))?.groups ?? {};
  if (!files || !path) return <p className="wrap-anywhere">{withNothingHidden(text)}</p>;
  return (
    <>
      <p className="wrap-anywhere">{withNothingHidden(files)}</p>
      <p className="text-sm text-soft">
        {merge ? (
          <>
            To resolve it yourself, run <Code>{merge}</Code> in its worktree.
          </>
        ) : (
          "The conflicts are marked in its worktree."
        )}{" "}
        Edit the files until no marker is left, then retry. Or just retry, to have its worker try again.
      </p>
      <CopyBlock what="the worktree’s path">{path}</CopyBlock>
    </>
  );
}
