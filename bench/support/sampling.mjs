import { createHash } from 'node:crypto';

/**
 * Orders by a hash of the seed and each item's own name, so that a change to some items disturbs little of a
 * sample. The labels were made for these orders: a change to the hashed text leaves them without a sample.
 */
export function shuffled(items, seed, nameOf = String) {
  const ranked = items.map((item) => {
    const text = `${seed} ${nameOf(item)}`;
    return { item, rank: createHash('sha256').update(text).digest('hex') };
  });
  return ranked.sort((one, other) => (one.rank < other.rank ? -1 : 1)).map(({ item }) => item);
}

/** The same items for the same seed, whatever their order. */
export function sampleOf(items, size, seed) {
  return shuffled(items, seed, ({ name }) => name).slice(0, size);
}
