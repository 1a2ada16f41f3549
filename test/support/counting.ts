/** What `make` gives for 1 to `count`. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

export const upTo = (count) => times(count, (number) => number);
