import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Controls } from "@/components/setup/form/controls";
import { EditFaults } from "@/components/setup/form/edit-faults";
import { changesIn, textsOf } from "@/components/setup/form/fields";
import { rebase } from "@/components/setup/form/rebase";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { ConfigView } from "@/lib/contract/setup";
import { DELEGATION, LIMITS, RETENTION } from "./limit-fields";
import { TEMPORAL } from "./machines/temporal-fields";

const PARTS = {
  limits: { fields: LIMITS, save: api.setLimits },
  delegation: { fields: DELEGATION, save: api.setDelegation },
  retention: { fields: RETENTION, save: api.setRetention },
  temporal: { fields: TEMPORAL, save: api.setTemporal },
};

type Part = keyof typeof PARTS;

/** For a second subject on a page of Settings. Its children are its buttons. */
export function PartHeading({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-start gap-x-6 gap-y-3 pt-4">
      <div className="min-w-60 flex-1 space-y-0.5">
        <h2 className="font-semibold text-xl tracking-tight">{title}</h2>
        <p className="text-pretty text-soft">{about}</p>
      </div>
      <div className="flex gap-2">{children}</div>
    </div>
  );
}

export function Figures({ config, part }: { config: ConfigView; part: Part }) {
  const { fields } = PARTS[part];
  const texts = textsOf(fields, config[part]);
  return (
    <dl className={`grid gap-3 ${fields.length % 3 === 0 ? "sm:grid-cols-3" : "sm:grid-cols-2"}`}>
      {fields.map(({ key, label, options, placeholder, hint }) => (
        <div key={key} className="space-y-0.5 rounded-xl border bg-raised px-4 py-3 shadow-card">
          <dt className="font-medium text-sm text-soft">{label}</dt>
          <dd className="wrap-anywhere font-semibold text-xl tracking-tight">
            {options ? (options[texts[key] ?? ""] ?? options[""]) : texts[key] || placeholder}
          </dd>
          <dd className="text-faint text-sm">{hint}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PartDialog({ config, part, onClose }: OverlayProps & { config: ConfigView; part: Part }) {
  const { fields, save } = PARTS[part];
  const noun = part === "temporal" ? "Temporal" : part;
  const edit = useConfigEdit(config);
  const [opened] = useState(config[part]);
  const [texts, setTexts] = useState(textsOf(fields, opened));
  const send = (latest: ConfigView) =>
    save({
      version: latest.version,
      set: rebase(changesIn(fields, texts, opened), opened, latest[part]),
      strict: true,
    });
  return (
    <Dialog
      wide={part === "delegation" || part === "temporal"}
      title={`Change ${noun}`}
      onClose={onClose}
      onSubmit={() => edit.isPending || edit.mutate(send, { onSuccess: onClose })}
      actions={<SubmitButton label={`Save ${noun}`} disabled={edit.isPending} />}
    >
      <Controls fields={fields} texts={texts} onChange={setTexts} />
      <EditFaults edit={edit} />
    </Dialog>
  );
}
