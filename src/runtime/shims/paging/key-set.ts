const FIRST_CAPACITY = 1024;

/**
 * A set of positive integers below 2^53 in one flat array. For a million ids it takes a third of the memory
 * of a `Set`, and gives the garbage collector nothing to trace.
 */
export class KeySet {
  #slots = new Float64Array(FIRST_CAPACITY);
  size = 0;

  has(key: number): boolean {
    return this.#slots[slotOf(this.#slots, key)] === key;
  }

  /** Whether the key is new. */
  add(key: number): boolean {
    const slot = slotOf(this.#slots, key);
    if (this.#slots[slot] === key) return false;
    this.#slots[slot] = key;
    if (++this.size > this.#slots.length * 0.6) this.#grow();
    return true;
  }

  #grow(): void {
    const larger = new Float64Array(this.#slots.length * 2);
    for (const key of this.#slots) {
      if (key !== 0) larger[slotOf(larger, key)] = key;
    }
    this.#slots = larger;
  }
}

/** The slot that holds `key`, or the free one where it belongs. */
function slotOf(slots: Float64Array, key: number): number {
  const mask = slots.length - 1;
  // Eight ids in a row share a cache line. The rest of the key is scattered, since ids come in patterns.
  const scattered = Math.imul((key >>> 3) ^ Math.imul(key / 2 ** 32, 0x85ebca6b), 0x9e3779b1);
  let slot = ((scattered >>> Math.clz32(mask)) & ~7) | (key & 7);
  while (slots[slot] !== 0 && slots[slot] !== key) slot = (slot + 9) & mask;
  return slot;
}
