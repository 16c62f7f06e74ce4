/** Tells its listeners that something happened. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.listeners]) listener(value);
  }

  /** Resolves at the next emit, or once `abort` fires. */
  next(abort?: AbortSignal): Promise<void> {
    let checks = 0;
    return this.until(() => checks++ > 0, abort);
  }

  /** Resolves once the condition holds, which is checked now and after each emit, or once `abort` fires. */
  until(condition: () => boolean, abort?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = () => {
        if (!abort?.aborted && !condition()) return;
        stopListening();
        abort?.removeEventListener("abort", check);
        resolve();
      };
      const stopListening = this.listen(check);
      abort?.addEventListener("abort", check);
      check();
    });
  }
}
