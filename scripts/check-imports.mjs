// Fails when a folder of src/ imports one that it may not. Type imports count too.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { ts } from 'ts-morph';

// `..` is what lies outside src/, such as package.json and the templates.
const ALLOWED = {
  runtime: [],
  model: ['runtime'],
  load: ['runtime', 'model'],
  config: ['runtime', 'model', 'load'],
  analysis: ['runtime', 'model', 'config'],
  lint: ['runtime', 'model', 'load', 'config', 'analysis'],
  plan: ['runtime', 'model', 'config', 'analysis'],
  emit: ['runtime', 'model', 'load', 'plan', '..'],
  cli: ['runtime', 'model', 'load', 'config', 'analysis', 'lint', 'plan', 'emit', '..'],
};

const SOURCE = 'src';
const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith('.ts'));
const folderOf = (file) => file.split(sep)[0];

const violations = files.flatMap((file) => {
  const folder = folderOf(file);
  if (!Object.hasOwn(ALLOWED, folder)) return [`${file}: its folder has no place in the order of imports`];
  const { importedFiles } = ts.preProcessFile(readFileSync(join(SOURCE, file), 'utf8'));
  return importedFiles
    .filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => relative('.', join(dirname(file), fileName)))
    .filter((target) => folderOf(target) !== folder && !ALLOWED[folder].includes(folderOf(target)))
    .map((target) => `${file}: ${folder} may not import ${target}`);
});

for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${files.length} files: ${violations.length} in the wrong direction.`);
process.exitCode = violations.length > 0 ? 1 : 0;
