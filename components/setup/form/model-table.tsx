import { Plus, Trash2 } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { MODEL_FIELDS, type ModelRow } from "./model-rows";

interface ModelTableProps {
  rows: ModelRow[];
  /** The endpoint is marked as costing nothing. */
  free: boolean;
  onChange: (rows: ModelRow[]) => void;
}

export function ModelTable({ rows, free, onChange }: ModelTableProps) {
  const add = () => onChange([...rows, { id: (rows.at(-1)?.id ?? 0) + 1, name: "", texts: {}, opened: {} }]);
  return (
    <section className="space-y-2.5 border-t pt-3">
      <div>
        <h3 className="font-medium">Prices and sizes</h3>
        <p className="text-faint text-sm">
          Prices are for a million tokens, and sizes are in tokens. A model needs no entry: Muster has a catalogue, and
          asks a server of your own. What you enter here outranks the catalogue.
          {free && " This endpoint is marked as free, until you enter a price."}
        </p>
      </div>
      {rows.map((row, index) => (
        <Row
          key={row.id}
          row={row}
          repeated={rows.slice(0, index).some(({ name }) => name.trim() === row.name.trim())}
          onChange={(changed) => onChange(changed ? rows.with(index, changed) : rows.toSpliced(index, 1))}
        />
      ))}
      <Button icon={Plus} onClick={add}>
        Add a model
      </Button>
    </section>
  );
}

function Row({ row, repeated, onChange }: { row: ModelRow; repeated: boolean; onChange: (row?: ModelRow) => void }) {
  const { name, texts } = row;
  return (
    <fieldset aria-label={name || "New model"} className="min-w-0 space-y-2 rounded-lg border p-2.5">
      <div className="flex items-center gap-1.5">
        <Input
          ref={(input) => input?.setCustomValidity(repeated ? "This model is listed above. Keep one of the two." : "")}
          required
          aria-label="Model"
          placeholder="The model, as the endpoint names it"
          value={name}
          onText={(text) => onChange({ ...row, name: text })}
        />
        <IconButton label="Remove this model" icon={Trash2} onClick={() => onChange()} />
      </div>
      <div className="grid grid-cols-3 gap-2 sm:grid-cols-6">
        {MODEL_FIELDS.map(({ key, label }) => (
          <Field key={key} label={label}>
            <Input
              inputMode="decimal"
              value={texts[key] ?? ""}
              onText={(text) => onChange({ ...row, texts: { ...texts, [key]: text } })}
            />
          </Field>
        ))}
      </div>
    </fieldset>
  );
}
