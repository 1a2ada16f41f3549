import type { Position } from '../model/diagnostic.ts';

export interface DataFile {
  value: unknown;
  positionOf(pointer: string): Position;
}

/** Reads a JSON or YAML file, such as a config. It throws an `InputError` naming the file, line and cause. */
export async function readDataFile(_file: string): Promise<DataFile> {
  throw new Error('not built yet');
}
