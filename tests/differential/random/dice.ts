/** Seeded choices (mulberry32), so that a failure can be run again. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  #next(): number {
    let mixed = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability = 0.5): boolean {
    return this.#next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.#next() * items.length)];
  }

  subset<T>(items: readonly T[], probability = 0.5): T[] {
    return items.filter(() => this.chance(probability));
  }

  /** From `least` to `most` results of `make`. */
  several<T>(least: number, most: number, make: (index: number) => T): T[] {
    const length = least + Math.floor(this.#next() * (most - least + 1));
    return Array.from({ length }, (_, index) => make(index));
  }

  /** Undefined leaves a field out. */
  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.chance(probability) ? make() : undefined;
  }

  /** Null is a context that Umbraco does not provide. */
  orNull<T>(value: T, probability = 0.2): T | null {
    return this.chance(probability) ? null : value;
  }
}
