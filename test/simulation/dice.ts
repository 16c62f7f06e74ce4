/** Chance that one seed decides wholly. */
export class Dice {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  }

  /** From 0 up to 1. A linear congruential generator, of whose bits the high ones are good. */
  fraction() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(share) {
    return this.fraction() < share;
  }

  /** Nothing, from an empty list. */
  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** The value, or else nothing. */
  maybe(share, value) {
    return this.chance(share) ? value : undefined;
  }

  several(least, most, make) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }
}
