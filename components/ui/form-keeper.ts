import { z } from "zod";
import { attempt } from "./attempt";
import { type FormField, fieldsOf, fillField, holdsText, readField } from "./form-fields";
import { readDraft, writeDraft } from "./use-draft";

const editsSchema = z.record(z.string(), z.object({ from: z.string(), to: z.string() }));

type Edit = z.infer<typeof editsSchema>[string];

/** Edits are "withheld" from a field whose saved text has changed since, lest they replace that unseen. */
export type Keeping = "restored" | "withheld" | undefined;

/**
 * Keeps what a person has changed in a form, and puts it back when a form of the same name opens. It works on the
 * elements, so it is all one whether a field's value lives in React or in the page.
 */
export class FormKeeper {
  /** Edits from before that are not in their fields yet. */
  private readonly waiting: Map<string, Edit>;
  private readonly initial = new WeakMap<FormField, string>();
  /** The default of a choice may change as data arrives, which is no edit. */
  private readonly touched = new WeakSet<EventTarget>();
  private readonly observer = new MutationObserver(() => this.restore());
  private isOpen = true;
  private isSent = false;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly name: string,
    private readonly report: (keeping: Keeping) => void,
  ) {
    const kept = editsSchema.safeParse(attempt(() => JSON.parse(readDraft(name)))).data;
    this.waiting = new Map(Object.entries(kept ?? {}));
    // Fields come and go with what is chosen, and with what the server says.
    this.observer.observe(form, { childList: true, subtree: true, characterData: true });
    // React does not hear events while it commits.
    queueMicrotask(() => this.isOpen && this.restore());
  }

  noteChange(field: EventTarget): void {
    this.touched.add(field);
    this.isSent = false;
    this.save();
  }

  /** With `overChanges`, what was withheld goes back too. */
  restore(overChanges = false): void {
    for (const field of fieldsOf(this.form).values()) {
      if (!this.initial.has(field)) this.initial.set(field, readField(field));
    }
    let keeping: Keeping;
    for (const [label, edit] of [...this.waiting]) {
      // Filling one field may rename or reveal the next.
      const field = fieldsOf(this.form).get(label);
      if (!field || !this.initial.has(field)) continue;
      const now = readField(field);
      if (holdsText(field) && now !== edit.from && now !== edit.to && !overChanges) {
        if (!this.touched.has(field)) keeping = "withheld";
      } else if (fillField(field, edit.to)) {
        this.waiting.delete(label);
        if (now !== edit.to) keeping ??= "restored";
      }
    }
    if (keeping) this.report(keeping);
  }

  discard(): void {
    this.waiting.clear();
    for (const field of fieldsOf(this.form).values()) fillField(field, this.initial.get(field) ?? readField(field));
    this.forget();
    this.report(undefined);
  }

  /** The server has taken it, perhaps after the form has closed. */
  forget(): void {
    this.waiting.clear();
    this.isSent = true;
    writeDraft(this.name, "");
  }

  close(): void {
    this.isOpen = false;
    this.observer.disconnect();
    // A button may have filled a field, which makes no event.
    if (!this.isSent) this.save();
  }

  private save(): void {
    const edits = new Map(this.waiting);
    for (const [label, field] of fieldsOf(this.form)) {
      const [from, to] = [this.initial.get(field), readField(field)];
      const isEdited = from !== to && (holdsText(field) || this.touched.has(field));
      if (from !== undefined && isEdited) edits.set(label, { from, to });
    }
    writeDraft(this.name, edits.size > 0 ? JSON.stringify(Object.fromEntries(edits)) : "");
  }
}
