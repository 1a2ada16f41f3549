import { shortHash } from '../hash.ts';
import { hasNotice, type ProjectFile } from '../project-file.ts';
import type { ProjectFolder } from './inspect.ts';

/** What it takes to bring a folder to the generated state, and what stands in the way. */
export interface Changes {
  writes: Map<string, string>;
  removals: string[];
  /** Files that would have to be overwritten or removed, though a person edited or added them. */
  conflicts: string[];
  /** Files that a person edited, and that the project works with as they are. */
  edited: string[];
}

export interface Comparison {
  files: Map<string, ProjectFile>;
  /** The hashes of the files as they were last generated. Absent when the folder was no project. */
  recorded: Record<string, string> | undefined;
  folder: ProjectFolder;
  force: boolean;
}

type Verdict = 'same' | 'write' | 'conflicts' | 'edited';

function judge(
  path: string,
  file: ProjectFile,
  lastHash: string | undefined,
  { folder, force }: Comparison,
): Verdict {
  const found = folder.find(path);
  if (found.kind === 'nothing') return 'write';
  if (file.role === 'seed') return 'same';
  if (found.kind === 'file' && found.text === file.text) return 'same';
  if (found.kind === 'file' && shortHash(found.text) === lastHash) return 'write';
  if (lastHash === undefined) return force ? 'write' : 'conflicts';

  const isTakenOver = file.role === 'scaffolding' && !(found.kind === 'file' && hasNotice(found.text));
  if (isTakenOver) return 'same';
  if (force) return 'write';
  if (file.role === 'scaffolding') return 'edited';
  // Code that stayed behind while the rest moved on would make a server that matches no spec.
  return shortHash(file.text) === lastHash ? 'edited' : 'conflicts';
}

export function compareFiles(comparison: Comparison): Changes {
  const { files, folder, force } = comparison;
  const recorded = new Map(Object.entries(comparison.recorded ?? {}));
  const changes: Changes = { writes: new Map(), removals: [], conflicts: [], edited: [] };

  for (const [path, hash] of recorded) {
    const found = files.has(path) ? undefined : folder.find(path);
    if (!found || found.kind === 'nothing') continue;
    const isOurs = found.kind === 'file' && shortHash(found.text) === hash;
    changes[isOurs || force ? 'removals' : 'conflicts'].push(path);
  }

  // Where case is ignored, removing `List.ts` also removes `list.ts`, which must then be written again.
  const removed = new Map(changes.removals.map((path) => [path.toLowerCase(), recorded.get(path)]));
  for (const [path, file] of files) {
    const removedHash = removed.get(path.toLowerCase());
    const verdict = judge(path, file, recorded.get(path) ?? removedHash, comparison);
    if (verdict === 'write' || (verdict === 'same' && removedHash)) changes.writes.set(path, file.text);
    else if (verdict !== 'same') changes[verdict].push(path);
  }
  return changes;
}
