import { CircleDot, LoaderCircle } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useFetchIssues } from "@/components/data/github";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Faults } from "../faults";

interface GitHubSourceProps {
  isChosen: boolean;
  onRead: (file: File, path: string) => void;
}

/** Reads a repository's open issues, which are then imported as a file is. */
export function GitHubSource({ isChosen, onRead }: GitHubSourceProps) {
  const [query, setQuery] = useState({ github: "", label: "", milestone: "" });
  const { mutate, error, isPending } = useFetchIssues();
  const disabled = isPending || query.github.trim() === "";

  function read() {
    if (disabled) return;
    const label = query.label.split(",").flatMap((name) => name.trim() || []);
    mutate(
      { github: query.github, label, milestone: query.milestone.trim() || undefined },
      { onSuccess: ({ file, path }) => onRead(file, path) },
    );
  }
  const bound = (name: keyof typeof query) => ({
    value: query[name],
    spellCheck: false,
    autoCapitalize: "off",
    onText: (text: string) => setQuery({ ...query, [name]: text }),
    // Enter would send the dialog's form, and save the issues that were read before.
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      read();
    },
  });

  return (
    <section aria-label="Issues on GitHub" className="space-y-3">
      {!isChosen && (
        <p className="flex items-center gap-3 text-faint text-sm before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
          or take open issues
        </p>
      )}
      <div className="grid grid-cols-2 items-end gap-3 sm:grid-cols-[3fr_2fr_2fr_auto]">
        <div className="max-sm:col-span-2">
          <Field label="GitHub repository">
            <Input placeholder="owner/repo, or its address" {...bound("github")} />
          </Field>
        </div>
        <Field label="Labels">
          <Input placeholder="Any" title="With commas between them. An issue must have all." {...bound("label")} />
        </Field>
        <Field label="Milestone">
          <Input placeholder="Any" {...bound("milestone")} />
        </Field>
        <Button
          icon={isPending ? LoaderCircle : CircleDot}
          disabled={disabled}
          className="min-h-8 max-sm:col-span-2"
          onClick={read}
        >
          Read its issues
        </Button>
      </div>
      <Faults error={error} />
    </section>
  );
}
