import clsx from "clsx";
import { Choice, Choices } from "@/components/ui/choices";
import { Field, Input, Select, TextArea } from "@/components/ui/field";
import { type FieldSpec, itemsIn, listText, type Texts } from "./fields";

interface ControlsProps {
  fields: FieldSpec[];
  texts: Texts;
  onChange: (texts: Texts) => void;
}

export function Controls({ fields, texts, onChange }: ControlsProps) {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {fields.map((field) => (
        <div
          key={field.key}
          data-field={field.key}
          data-label={field.label}
          className={clsx("min-w-0", field.wide && "sm:col-span-2")}
        >
          <Control
            field={field}
            text={texts[field.key] ?? ""}
            onText={(text) => onChange({ ...texts, [field.key]: text })}
          />
        </div>
      ))}
    </div>
  );
}

interface ControlProps {
  field: FieldSpec;
  text: string;
  onText: (text: string) => void;
}

function Control({ field, text, onText }: ControlProps) {
  const { label, hint, type, options, placeholder, required } = field;
  if (type === "ticks") return <Ticks field={field} text={text} onText={onText} />;
  const common = { value: text, required, onText };
  return (
    <Field label={label} hint={hint}>
      {options ? (
        <Select {...common}>
          {Object.entries(Object.hasOwn(options, text) ? options : { [text]: text, ...options }).map(
            ([value, words]) => (
              <option key={value} value={value}>
                {words}
              </option>
            ),
          )}
        </Select>
      ) : type === "prose" || type === "code" || type === "lines" ? (
        <TextArea {...common} code={type !== "prose"} rows={3} placeholder={placeholder} />
      ) : (
        <Input {...common} spellCheck={false} autoCapitalize="none" placeholder={placeholder} />
      )}
    </Field>
  );
}

function Ticks({ field: { label, hint, options = {} }, text, onText }: ControlProps) {
  const ticked = itemsIn(text);
  const toggle = (item: string) => (ticked.includes(item) ? ticked.filter((each) => each !== item) : [...ticked, item]);
  return (
    <Choices legend={label} hint={hint}>
      {Object.entries(options).map(([item, words]) => (
        <Choice
          key={item}
          type="checkbox"
          label={words}
          checked={ticked.includes(item)}
          onChange={() => onText(listText(toggle(item)))}
        />
      ))}
    </Choices>
  );
}
