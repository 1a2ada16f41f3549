import { expect, test } from 'vitest';
import { projectFolder, shop } from './support.ts';

const overlayOf = (action) => ({
  overlay: '1.1.0',
  info: { title: 'Ours', version: '1' },
  actions: [action],
});
const hiding = overlayOf({ target: "$.paths['/orders/{id}']", remove: true });
const mending = overlayOf({ target: '$.info', update: { description: 'Mended' } });
const toolsOf = (project) => JSON.parse(project.read('src/api/catalogue.json')).map(({ name }) => name);

test('forgetting an overlay that hid an operation stops the run, until --widen', async () => {
  const project = projectFolder();
  const overlay = [project.space.write('hide.json', hiding), project.space.write('mend.json', mending)];
  await project.generate(shop(), { overlay });
  const before = project.snapshot();
  const config = project.space.write('config.json', {});
  for (const flags of [{}, { overlay: overlay.slice(1) }, { config }, { force: true }]) {
    await expect(project.generate(shop(), flags)).rejects.toThrow(/overlay hide\.json, .*--widen/s);
  }
  expect(project.snapshot()).toEqual(before);

  await project.generate(shop(), { widen: true });
  await project.generate();
  expect(toolsOf(project)).toEqual(['list_orders', 'get_order']);
});

test('two overlays of one name are both needed', async () => {
  const project = projectFolder();
  const overlay = [project.space.write('a/ours.json', hiding), project.space.write('b/ours.json', mending)];
  await project.generate(shop(), { overlay });
  await expect(project.generate(shop(), { overlay: overlay.slice(1) })).rejects.toThrow(
    /overlay ours\.json, /,
  );
});

test('it may move to another folder or into the config', async () => {
  const project = projectFolder();
  await project.generate(shop(), { overlay: [project.space.write('hide.json', hiding)] });
  await project.generate(shop(), { overlay: [project.space.write('moved/hide.json', hiding)] });
  await project.generate(shop(), { config: project.space.write('config.json', { overlay: 'hide.json' }) });
  expect(toolsOf(project)).toEqual(['list_orders']);
  expect(project.read('shimwright.manifest.json')).not.toContain(project.space.dir);
});

test('one in the config goes when the config drops it, but not when the config is forgotten', async () => {
  const project = projectFolder();
  project.space.write('hide.json', hiding);
  await project.generate(shop(), { config: project.space.write('config.json', { overlay: 'hide.json' }) });
  await expect(project.generate()).rejects.toThrow(/overlay hide\.json, /);
  await project.generate(shop(), { config: project.space.write('config.json', {}) });
  expect(toolsOf(project)).toEqual(['list_orders', 'get_order']);
});
