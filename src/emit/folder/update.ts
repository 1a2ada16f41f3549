import { checkOwnToolNames } from '../../runtime/project/own-tools.ts';
import { shortHash } from '../hash.ts';
import { MANIFEST_FILE, type Manifest, manifestText } from '../manifest.ts';
import { ownToolNames } from '../own-tool-names.ts';
import { emitProject, type Project } from '../project.ts';
import { EXTENSIONS_FILE } from '../scaffolding.ts';
import { compareTools, operationRecords, type ToolChanges } from '../tool-changes.ts';
import type { WholePlan } from '../whole-plan.ts';
import { type Changes, compareFiles } from './changes.ts';
import { ProjectFolder } from './inspect.ts';
import { PACKAGE_FILE, type PackageUpdate, updatePackage } from './package-update.ts';

const SCHEMAS_FILE = 'src/api/schemas.json';

/** What generating into a folder would do. Working it out changes nothing. */
export interface Update extends Changes {
  folder: ProjectFolder;
  project: Project;
  packageJson: PackageUpdate;
  /** Absent when the folder was no project. */
  tools?: ToolChanges;
  force: boolean;
}

function manifestOf(plan: WholePlan, { files, packageJson }: Project): Manifest {
  const tracked = [...files].filter(([, file]) => file.role !== 'seed');
  return {
    name: plan.server.name,
    mode: plan.server.mode,
    limits: plan.limits,
    package: packageJson,
    files: Object.fromEntries(tracked.map(([path, file]) => [path, shortHash(file.text)])),
    operations: operationRecords(plan),
  };
}

export function planUpdate(
  plan: WholePlan,
  out: string,
  earlier: Manifest | undefined,
  force: boolean,
): Update {
  const folder = new ProjectFolder(out);
  checkOwnToolNames(ownToolNames(folder.text(EXTENSIONS_FILE)), plan.entries);

  const project = emitProject(plan);
  const changes = compareFiles({ files: project.files, recorded: earlier?.files, folder, force });

  const packageJson = updatePackage(folder, { base: earlier?.package, ours: project.packageJson }, force);
  if (packageJson.conflict) changes.conflicts.unshift(PACKAGE_FILE);
  else if (packageJson.text) changes.writes.set(PACKAGE_FILE, packageJson.text);

  // It goes in last, so that a run which is killed is finished by the next.
  const manifest = manifestOf(plan, project);
  const text = manifestText(manifest);
  if (text !== folder.text(MANIFEST_FILE)) changes.writes.set(MANIFEST_FILE, text);

  const tools =
    earlier &&
    compareTools(plan, manifest.operations, {
      records: earlier.operations,
      // Most runs change no schema, and need not parse them all to learn that.
      schemasJson: changes.writes.has(SCHEMAS_FILE) ? folder.text(SCHEMAS_FILE) : undefined,
    });
  return { ...changes, folder, project, packageJson, tools, force };
}
