import { ToolError } from '../errors.ts';

const MIB = 2 ** 20;

/** What a compressed file may expand to. */
export const MAX_EXPANDED_BYTES = 256 * MIB;

/** The memory that one conversion may use. */
export const MAX_CONVERSION_MIB = 1024;

/** A conversion was refused or stopped at a stated limit. */
export class LimitError extends ToolError {}

/** A file is damaged, locked, or not what it claims to be. The message says which. */
export class UnreadableError extends ToolError {}

export function expandsTooFar(): LimitError {
  return new LimitError(`The file expands to more than the limit of ${MAX_EXPANDED_BYTES / MIB} MiB.`);
}
