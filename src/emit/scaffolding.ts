import Handlebars from 'handlebars';
import { markdownCode, markdownText, singleLine } from './encode.ts';
import { readOwnFile } from './installation.ts';
import { type ProjectFile, SCAFFOLDING_NOTICE } from './project-file.ts';
import type { TemplateData } from './template-data.ts';

export const EXTENSIONS_FILE = 'src/extensions.ts';

/** Each is made from the template of its name. No template starts with a dot, because npm leaves some of those out. */
const TEMPLATED_FILES: Record<string, ProjectFile['role']> = {
  '.dockerignore': 'scaffolding',
  '.env.example': 'scaffolding',
  '.gitattributes': 'scaffolding',
  '.gitignore': 'scaffolding',
  Dockerfile: 'scaffolding',
  'README.md': 'scaffolding',
  'tsconfig.json': 'scaffolding',
  'test/server.test.mjs': 'scaffolding',
  'src/main.ts': 'scaffolding',
  [EXTENSIONS_FILE]: 'seed',
};

/** Handlebars' own escaping is for HTML, so a template names the encoder for each piece of a spec's text. */
const ENCODERS = {
  markdown: markdownText,
  code: markdownCode,
  line: singleLine,
  json: (value: unknown) => JSON.stringify(value),
};

export function renderTemplate(path: string, data: TemplateData): string {
  const source = readOwnFile(`templates/${path.replace(/^\./, '')}.hbs`);
  const template = Handlebars.compile(source, { noEscape: true, strict: true });
  return template({ ...data, notice: SCAFFOLDING_NOTICE }, { helpers: ENCODERS });
}

/** Everything around the generated code and the runtime, but for package.json. */
export function scaffolding(data: TemplateData): Map<string, ProjectFile> {
  const files = new Map<string, ProjectFile>();
  for (const [path, role] of Object.entries(TEMPLATED_FILES)) {
    files.set(path, { text: renderTemplate(path, data), role });
  }
  const buildScript = `// ${SCAFFOLDING_NOTICE}\n${readOwnFile('templates/scripts/build.mjs')}`;
  return files
    .set('scripts/build.mjs', { text: buildScript, role: 'scaffolding' })
    .set('scripts/bundle.mjs', { text: readOwnFile('templates/scripts/bundle.mjs'), role: 'code' });
}
