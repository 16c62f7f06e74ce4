/**
 * A map whose entries come and go by the thousand. V8 keeps all that such a `Map` has held until its next full collection,
 * and copies it twice on the way. This one lets go of a value when it is deleted.
 */
export class BusyMap<Key, Value extends object> {
  private readonly boxes = new Map<Key, { value?: Value }>();

  get size(): number {
    return this.boxes.size;
  }

  get(key: Key): Value | undefined {
    return this.boxes.get(key)?.value;
  }

  set(key: Key, value: Value): void {
    this.delete(key);
    this.boxes.set(key, { value });
  }

  delete(key: Key): void {
    const box = this.boxes.get(key);
    if (box) box.value = undefined;
    this.boxes.delete(key);
  }

  *values(): Generator<Value> {
    for (const { value } of this.boxes.values()) if (value) yield value;
  }
}
