import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { configJsonSchema } from '../../src/config/json-schema.ts';
import { loadConfig } from '../../src/config/load-config.ts';
import { compileSpec } from '../support/compile.ts';
import { inQuery, operation, specOf } from '../support/specs.ts';
import { ROOT, workspace } from '../support/workspace.ts';

const spec = specOf({
  'GET /status': operation('getStatus', { parameters: [inQuery('region')] }),
  'POST /orders': operation('createOrder'),
});

test('shimwright.config.yaml is found in the working directory, and flags override it', async () => {
  const space = workspace();
  space.write('spec.json', spec);
  space.write(
    'shimwright.config.yaml',
    '\uFEFFname: store\r\nread-only: true\r\nmode: discovery\r\nexclude:\r\n',
  );
  const { stdout } = await space.shimwright(['tools', 'spec.json', '--format', 'json', '--mode', 'direct']);
  expect(JSON.parse(stdout)).toMatchObject({
    name: 'store',
    mode: 'direct',
    tools: [{ name: 'get_status' }],
  });
});

test('a flag adds to what the config excludes, and overlays are relative to the config', async () => {
  const space = workspace();
  const file = space.write('conf/a.yaml', 'exclude: create_order\noverlay: fix.yaml');
  const config = await loadConfig({ config: file, exclude: ['tag:x'] });
  expect(config.exclude).toEqual(['create_order', 'tag:x']);
  expect(config.overlay).toEqual([join(space.dir, 'conf/fix.yaml')]);
});

test.each([
  ['name: a\nreadonly: true', /config\.yaml:2:1: readonly: Unknown key\. The nearest is "readOnly"/],
  ['operations:\n  getStatus:\n    efect: read', /:3:5: operations\.getStatus\.efect: .*"effect"/],
  ['\n', /config\.yaml: it is empty/],
  ['mode: lazy', /:1:1: mode: .*"discovery"/],
  ['operations: {getStatos: {}}', /"getStatos".*nearest is "getStatus"/],
  ['fixed: {regoin: eu}', /"regoin".*nearest is "region"/],
  ['fixed: {region: }', /fixes "region" to nothing/],
  ['pin: [get_stat]', /pins "get_stat".*"get_status"/],
  ['operations: {getStatus: {name: a}, createOrder: {name: a}}', /"a" to both/],
])('the mistake in %j is named', async (text, message) => {
  await expect(compileSpec(spec, { config: text })).rejects.toThrow(message);
});

test('the published JSON Schema is current (npm run refresh), and agrees with the loader', () => {
  const published = JSON.parse(readFileSync(join(ROOT, 'config.schema.json'), 'utf8'));
  expect(published).toEqual(configJsonSchema());
  const validator = new Validator(published, { defaultDraft: '2020-12' });
  expect(validator.validate({ include: 'tag:a', operations: { x: { effect: 'read' } } }).valid).toBe(true);
  expect(validator.validate({ operations: { x: { effect: 'maybe' } } }).valid).toBe(false);
});
