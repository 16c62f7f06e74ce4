import { Download } from "lucide-react";
import { useMemo, useState } from "react";
import { Faults } from "@/components/create/faults";
import { type ExportSubject, useExport } from "@/components/data/archives";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Warnings } from "@/components/status/warnings";
import { Button } from "@/components/ui/button";
import { Radios } from "@/components/ui/choices";
import { CopyBlock } from "@/components/ui/copy-block";
import { Dialog } from "@/components/ui/dialog";
import { download } from "@/components/ui/download";
import type { Archive } from "@/lib/board/archive";
import { describeLeftOut } from "@/lib/board/archive/text";
import { sum } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import { EXPORT_FORMATS, EXTENSIONS, type ExportFormat } from "@/lib/contract/archives";
import type { ReuseProps } from "./reuses";

const FORMATS: Record<ExportFormat, { label: string; description: string; copy?: string }> = {
  json: { label: "Archive", description: "JSON with all the history and files, which any Muster can import." },
  plan: { label: "Plan", description: "YAML to run again, with later edits and no delegated cards.", copy: "the plan" },
  csv: { label: "Table", description: "CSV with a row for each card, safe to open in a spreadsheet." },
  mermaid: { label: "Graph", description: "Mermaid, to paste into a README or a pull request.", copy: "the graph" },
};

export function ExportDialog({ swarm, onClose }: ReuseProps) {
  return <Export subject={{ swarm: swarm.id }} name={swarm.title} formats={EXPORT_FORMATS} onClose={onClose} />;
}

export function ExportBoardDialog({ board, onClose }: OverlayProps & { board: string }) {
  return <Export subject={{ board }} name={board} formats={["json", "csv"]} onClose={onClose} />;
}

interface ExportProps extends OverlayProps {
  subject: ExportSubject;
  name: string;
  formats: readonly ExportFormat[];
}

function Export({ subject, name, formats, onClose }: ExportProps) {
  const [format, setFormat] = useState<ExportFormat>("json");
  const { data, error } = useExport(subject, format);
  const { copy } = FORMATS[format];
  const options = formats.map((value) => ({
    value,
    label: FORMATS[value].label,
    description: FORMATS[value].description,
  }));
  return (
    <Dialog
      wide
      title={`Export ${name}`}
      onClose={onClose}
      actions={
        <Button
          variant="primary"
          icon={Download}
          disabled={!data}
          onClick={() => data && download(name, EXTENSIONS[format], data.file)}
        >
          Download
        </Button>
      }
    >
      <Radios legend="Format" name="format" options={options} chosen={format} onChoose={setFormat} />
      {data && copy && <CopyBlock what={copy}>{data.text}</CopyBlock>}
      {data && format === "json" && <Contents text={data.text} />}
      <Faults error={error} />
    </Dialog>
  );
}

function Contents({ text }: { text: string }) {
  const archive = useMemo((): Archive => JSON.parse(text), [text]);
  const total = (part: "cards" | "runs" | "files") => sum(archive.swarms, (swarm) => swarm[part].length);
  return (
    <>
      <p className="text-soft">
        It holds {count(total("cards"), "card")}, {count(total("runs"), "run")} and {count(total("files"), "file")}.
        Prompts and transcripts are in it, so share it with care.
      </p>
      <Warnings warnings={describeLeftOut(archive)} />
    </>
  );
}
