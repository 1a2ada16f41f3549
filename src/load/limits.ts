/** A spec's files together. The largest public spec, Microsoft Graph beta, is 47 MB. */
const MAX_MEGABYTES = 128;
export const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
export const MAX_FILES = 10_000;
export const MAX_NESTING = 256;

/** With its aliases written out, a YAML file may grow this many times, or to the floor if that is more. */
export const MAX_ALIAS_GROWTH = 20;
export const ALIAS_FLOOR_MEGABYTES = 4;

export const FETCH_SECONDS = 60;
export const MAX_REDIRECTS = 10;

export const TOO_LARGE = `it is larger than the limit of ${MAX_MEGABYTES} MB`;
export const TOO_DEEP = `it is nested deeper than the limit of ${MAX_NESTING} levels`;
export const TOO_MANY_ALIASES = `its YAML aliases expand it past the limit of ${MAX_ALIAS_GROWTH} times its size (or ${ALIAS_FLOOR_MEGABYTES} MB, if that is more)`;
export const TOO_MANY_FILES = `the files it refers to pass the limit of ${MAX_FILES} files or ${MAX_MEGABYTES} MB in all`;
