export type FormField = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const FIELDS = "textarea, select, input:not([type=file], [type=hidden], [type=password], [readonly])";

/** A form's fields by their labels, which is all that every field has. Those inside `data-unkept` are left out. */
export function fieldsOf(form: HTMLFormElement): Map<string, FormField> {
  const fields = new Map<string, FormField>();
  for (const field of form.querySelectorAll<FormField>(FIELDS)) {
    if (field.closest("[data-unkept]")) continue;
    const label = field.labels?.[0];
    let name = field.ariaLabel ?? (label?.querySelector("span") ?? label)?.textContent ?? field.name;
    while (fields.has(name)) name += "+";
    fields.set(name, field);
  }
  return fields;
}

function isTick(field: FormField): field is HTMLInputElement & { type: "checkbox" | "radio" } {
  return field.type === "checkbox" || field.type === "radio";
}

export function holdsText(field: FormField): boolean {
  return !(field instanceof HTMLSelectElement || isTick(field));
}

export function readField(field: FormField): string {
  return isTick(field) ? String(field.checked) : field.value;
}

/** Changes a field as a person would, so that its component hears of it. False if it has no such option. */
export function fillField(field: FormField, value: string): boolean {
  if (readField(field) === value) return true;
  if (isTick(field)) {
    // A radio button is cleared by choosing another.
    if (field.type === "checkbox" || value === "true") field.click();
    return true;
  }
  if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)) return false;
  // React watches the element's own setter, and would take a value set through it for one that it knew already.
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  field.dispatchEvent(new Event(holdsText(field) ? "input" : "change", { bubbles: true }));
  return true;
}
