import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';

export interface Commit {
  /** Put in place in this order. */
  writes: Map<string, string | Uint8Array>;
  removals: string[];
  executables: string[];
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function removeEmptyFolders(root: string, path: string): void {
  for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
    const absolute = join(root, folder);
    if (!existsSync(absolute)) continue;
    if (readdirSync(absolute).length > 0) return;
    rmdirSync(absolute);
  }
}

/** Writes everything aside first, then swaps it in by renames, which it takes back if one fails. */
function swapIn(root: string, { writes, removals, executables }: Commit): void {
  const undo: (() => void)[] = [];
  function makeFolder(folder: string): void {
    const created = mkdirSync(folder, { recursive: true });
    if (created) undo.push(() => rmSync(created, { recursive: true, force: true }));
  }
  function move(from: string, to: string): void {
    renameSync(from, to);
    undo.push(() => renameSync(to, from));
  }

  try {
    makeFolder(root);
    const staging = mkdtempSync(join(root, '.shimwright-'));
    const removeStaging = () => rmSync(staging, { recursive: true, force: true });
    undo.push(removeStaging);
    [...writes].forEach(([path, content], index) => {
      writeFileSync(join(staging, `new-${index}`), content, {
        mode: executables.includes(path) ? 0o777 : 0o666,
      });
    });
    removals.forEach((path, index) => {
      move(join(root, path), join(staging, `removed-${index}`));
    });
    [...writes.keys()].forEach((path, index) => {
      const target = join(root, path);
      makeFolder(dirname(target));
      if (lstatSync(target, { throwIfNoEntry: false })) move(target, join(staging, `old-${index}`));
      move(join(staging, `new-${index}`), target);
    });
    undo.length = 0;
    removeStaging();
  } finally {
    for (const step of undo.reverse()) step();
  }
}

/** Changes a folder wholly or not at all. */
export function commit(root: string, changes: Commit): void {
  if (changes.writes.size + changes.removals.length === 0) return;
  // A signal that has a listener can't end the process in the middle of synchronous work.
  const ignore = () => {};
  for (const signal of INTERRUPTS) process.on(signal, ignore);
  try {
    swapIn(root, changes);
    for (const path of changes.removals) removeEmptyFolders(root, path);
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, ignore);
  }
}
