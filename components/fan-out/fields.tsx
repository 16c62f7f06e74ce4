import { useState } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { MOST_CANDIDATES } from "@/lib/board/fan-out";
import type { PlannedCard } from "@/lib/board/plan";

type Fields = Record<string, string | undefined>;

interface FanOutFieldsProps {
  planned?: Pick<PlannedCard, "each" | "bestOf">;
  loose: boolean;
  /** It has its children already. */
  fixed?: boolean;
  onWay?: (way: string) => void;
}

/** Whether a card is done once, for each item of a list, or by several candidates. */
export function FanOutFields({ planned: { each, bestOf } = {}, loose, fixed, onWay }: FanOutFieldsProps) {
  const [way, setWay] = useState(each ? "each" : bestOf ? "bestOf" : "once");
  const choose = (chosen: string) => {
    setWay(chosen);
    onWay?.(chosen);
  };
  return (
    <div className="flex gap-3 max-sm:flex-col">
      <Field label="How often">
        <Select value={way} disabled={fixed} onText={choose}>
          <option value="once">Once</option>
          <option value="each">For each item of a list</option>
          <option value="bestOf">Several times, keeping the best</option>
        </Select>
      </Field>
      {way === "each" && (
        <Field label="List" hint={`A card’s ${loose ? "id" : "key"}, and a field of the data that it hands off.`}>
          <Input name="each" required placeholder={loose ? "ID.files" : "find.files"} defaultValue={each} />
        </Field>
      )}
      {way === "bestOf" && (
        <Field label="Candidates" hint={`From 2 to ${MOST_CANDIDATES}, or profiles with commas between.`}>
          <Input name="bestOf" required readOnly={fixed} defaultValue={[bestOf ?? 3].flat().join(", ")} />
        </Field>
      )}
    </div>
  );
}

/** A list of profiles says who does the card, so it replaces what the form says of that. */
export function withFanOut({ bestOf, ...fields }: Fields) {
  if (!bestOf?.includes(",")) return { ...fields, bestOf };
  const { profile: _profile, run: _run, ...rest } = fields;
  return { ...rest, bestOf: bestOf.split(",").flatMap((name) => name.trim() || []) };
}
