/** Tells its listeners that something happened. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** A listener's error must not affect the other listeners or the emitter, so it is thrown separately. */
  emit(value: Value): void {
    for (const listener of [...this.listeners]) {
      try {
        listener(value);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** Resolves at the next emit, or once `abort` fires. */
  next(abort?: AbortSignal): Promise<void> {
    let checks = 0;
    return this.until(() => checks++ > 0, abort);
  }

  /** Resolves once the condition holds, which is checked now and after each emit, or once `abort` fires. Rejects if it throws. */
  until(condition: () => boolean, abort?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = () => {
        try {
          if (!abort?.aborted && !condition()) return;
          resolve();
        } catch (error) {
          reject(error);
        }
        stopListening();
        abort?.removeEventListener("abort", check);
      };
      const stopListening = this.listen(check);
      abort?.addEventListener("abort", check);
      check();
    });
  }
}
