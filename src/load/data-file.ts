import type { Position } from '../model/location.ts';
import { parseDocument, refuseRepeatedKeys } from './text/document.ts';
import { readFileText } from './text/read-file.ts';

export interface DataFile {
  /** `undefined` when the file is empty. Integers beyond 2^53 are strings of digits. */
  value: unknown;
  positionOf(pointer: string): Position;
}

/** Reads a JSON or YAML file, such as a config. It throws an `InputError` naming the file, line and cause. */
export async function readDataFile(file: string): Promise<DataFile> {
  const document = await parseDocument(readFileText(file));
  refuseRepeatedKeys(document);
  const { value, positions } = document;
  return { value, positionOf: (pointer) => positions([pointer])[0] ?? { line: 1, column: 1 } };
}
