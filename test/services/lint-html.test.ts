import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { bareList, list, repeated } from '../lint/support.ts';
import { specOf } from '../support/specs.ts';
import { ROOT, workspace } from '../support/workspace.ts';

const HELPDESK = join(ROOT, 'specs/helpdesk.yaml');
const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
afterAll(() => browser.close());

/** Opens the report of some specs. The test fails if the page logs an error or loads anything. */
async function openReport(specs, settings = {}) {
  const { dir, write, shimwright } = workspace();
  const files = specs.map((spec, index) => (typeof spec === 'string' ? spec : write(`${index}.json`, spec)));
  await shimwright(['lint', ...files, '--format', 'html', '--output', 'report.html']);
  const url = pathToFileURL(join(dir, 'report.html')).href;

  const page = await browser.newPage(settings);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return { page, rows: page.locator('.operations tbody tr') };
}

test('the table filters by words, severity and rule', async () => {
  const { page, rows } = await openReport([HELPDESK]);
  await page.getByLabel('Search').fill('TEAMS get');
  expect(await rows.allTextContents()).toEqual([expect.stringContaining('GET /teams')]);
  await page.getByLabel('Severity').selectOption('error');
  expect(await rows.locator('.badge').allTextContents()).toEqual(['error']);
  await page.getByLabel('Search').fill('nothing has this');
  expect(await page.getByRole('status').textContent()).toBe('Nothing matches');

  await page.locator('summary', { hasText: 'binary-response' }).click();
  await page.getByRole('button', { name: 'Show 1 finding' }).click();
  expect(await rows.allTextContents()).toEqual([
    expect.stringMatching(/attachments.*shimmed by get_attachment/),
  ]);
});

test.for([
  ['light', 1280],
  ['dark', 1280],
  ['light', 360],
])('the page is accessible in %s at %i pixels', async ([colorScheme, width]) => {
  const { page } = await openReport([HELPDESK, bareList], { colorScheme, viewport: { width, height: 900 } });
  await page.locator('summary').first().click();
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate('axe.run()');
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(passes.map(({ id }) => id)).toContain('color-contrast');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
});

test('thousands of operations are drawn a few at a time, and all can be found', async () => {
  const { page, rows } = await openReport([repeated(5000)]);
  expect(await rows.count()).toBe(50);
  await page.getByRole('button', { name: 'Show more' }).click();
  expect(await page.getByRole('status').textContent()).toBe('Showing 100 of 5,001');
  await page.getByLabel('Search').fill('/v4999/');
  expect(await rows.allTextContents()).toEqual([expect.stringContaining('GET /v4999/orders')]);
});

test('markup in a spec shows as text', async () => {
  const text = '</script><img src=x onerror=alert(1)>"\'&amp;';
  const { page, rows } = await openReport([
    { ...specOf({ [`GET /${text}`]: list() }), info: { title: text, version: '1' } },
  ]);
  expect(await page.locator('h2').textContent()).toBe(text);
  expect(await rows.first().textContent()).toContain(text);
  expect(await page.locator('img').count()).toBe(0);
});

test('the scores and charts need no script', async () => {
  const { page } = await openReport([HELPDESK], { javaScriptEnabled: false });
  expect(await page.getByRole('img', { name: /out of 100/ }).count()).toBe(2);
  expect(await page.getByRole('table', { name: 'Score by category' }).getByRole('rowheader').count()).toBe(6);
});
