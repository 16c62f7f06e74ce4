import { vi } from "vitest";

/** Replaces a method with one that is given the real one. */
export function plant(type, method, bug) {
  const real = type.prototype[method];
  vi.spyOn(type.prototype, method).mockImplementation(function (...args) {
    return bug.call(this, (...others) => real.apply(this, others), ...args);
  });
}
