import { expect, test } from 'vitest';
import { parseFlags } from '../../src/runtime/options/command-line.ts';
import { resolveRunOptions } from '../../src/runtime/options/resolve.ts';

const resolve = (args, env = {}) => resolveRunOptions(parseFlags(args), env, 'my-shop');

test('a flag wins over its variable, which wins over the default', () => {
  const env = {
    MY_SHOP_MCP_TIMEOUT: '5',
    MY_SHOP_MCP_MAX_ROWS: '7',
    MY_SHOP_MCP_PORT: '',
    OTHER_MCP_CONCURRENCY: '1',
  };
  expect(resolve(['--timeout=0.5'], env)).toMatchObject({
    timeout: 0.5,
    maxRows: 7,
    port: 3000,
    concurrency: 8,
  });
});

test('headers in a variable are split on lines, and patterns on commas too', () => {
  const env = {
    MY_SHOP_MCP_HEADER: 'Accept: a, b\r\nX-One: 1',
    MY_SHOP_MCP_EXCLUDE: 'a, b',
    MY_SHOP_MCP_INCLUDE: 'c',
  };
  expect(resolve(['--exclude', 'd', '--include', 'e'], env)).toMatchObject({
    header: ['Accept: a, b', 'X-One: 1'],
    exclude: ['a', 'b', 'd'],
    include: ['e'],
  });
});

test.each([
  [['--base-ulr', 'x'], {}, 'Unknown flag --base-ulr. The nearest is --base-url.'],
  [['--header', '--read-only'], {}, '--header needs a value.'],
  [['--concurrency', '0'], {}, '--concurrency must be a whole number from 1, not "0".'],
  [['--max-result-chars', '100'], {}, '--max-result-chars must be a whole number from 250, not "100".'],
  [['--transport', 'sse'], {}, '--transport must be stdio or http, not "sse".'],
  [[], { MY_SHOP_MCP_READ_ONLY: 'ture' }, 'MY_SHOP_MCP_READ_ONLY must be true or false, not "ture".'],
  // None of these may show what was typed, because it may be a secret.
  [['--header', 'Authorization:', 'hunter2'], {}, 'Argument 3 is not a flag. See --help.'],
  [
    ['--header', 'Bearer hunter2'],
    {},
    "--header number 1 must be 'Name: value', on one line and in Latin-1 characters.",
  ],
  [
    ['--base-url', 'me:hunter2@localhost'],
    {},
    '--base-url must be a URL that starts with http:// or https://.',
  ],
])('%j %j is refused', (args, env, message) => {
  expect(() => resolve(args, env)).toThrow(expect.objectContaining({ message }));
});
