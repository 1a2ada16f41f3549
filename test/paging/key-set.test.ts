import { expect, test } from 'vitest';
import { hashText } from '../../src/runtime/shims/paging/identity.ts';
import { KeySet } from '../../src/runtime/shims/paging/key-set.ts';

const COUNT = 20_000;

test.each([
  ['rising ids', (index) => 2 * index + 2],
  ['falling ids', (index) => 2 * (COUNT - index)],
  ['ids that differ only in their high bits', (index) => (COUNT - index) * 2 ** 32],
  ['hashed text', (index) => hashText(`order-${index}`)],
])('a key set tells new from known among %s', (_, keyOf) => {
  const keys = Array.from({ length: COUNT }, (_, index) => keyOf(index));
  const set = new KeySet();
  expect(keys.filter((key) => set.add(key))).toHaveLength(COUNT);
  expect(keys.filter((key) => set.add(key) || set.has(key + 1))).toEqual([]);
  expect(set.size).toBe(COUNT);
});
