import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { BACKDATE_SQL, OWNER, REPO, seed } from './gitea-seed.ts';
import { CACHE, condaProgram, freePort, startProgram } from './programs.ts';

export { PDF_HEADING } from './gitea-seed.ts';

const VERSION = '1.25.5';

// Gitea refuses to run as root.
const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;

/** Everything that would reach beyond loopback is off. */
function settings(dir, port) {
  const sections = {
    server: {
      HTTP_ADDR: '127.0.0.1',
      HTTP_PORT: port,
      ROOT_URL: `http://127.0.0.1:${port}/`,
      DISABLE_SSH: true,
      OFFLINE_MODE: true,
    },
    database: { DB_TYPE: 'sqlite3', PATH: join(dir, 'gitea.db'), SQLITE_JOURNAL_MODE: 'WAL' },
    security: { INSTALL_LOCK: true, DISABLE_WEBHOOKS: true, PASSWORD_HASH_ALGO: 'pbkdf2_v1' },
    picture: { DISABLE_GRAVATAR: true, ENABLE_FEDERATED_AVATAR: false },
    cron: { ENABLED: false },
    'cron.update_checker': { ENABLED: false },
    actions: { ENABLED: false },
    log: { LEVEL: 'Warn' },
  };
  const lines = Object.entries(sections).flatMap(([section, values]) => [
    `[${section}]`,
    ...Object.entries(values).map(([key, value]) => `${key} = ${value}`),
  ]);
  return [`WORK_PATH = ${dir}`, ...lines].join('\n');
}

async function instanceIn(dir) {
  const program = condaProgram('gitea', VERSION);
  const port = await freePort();
  const ini = join(dir, 'app.ini');
  writeFileSync(ini, settings(dir, port));
  if (isRoot) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, dir]);
  const env = {
    HOME: dir,
    USER: isRoot ? 'nobody' : userInfo().username,
    PATH: `${dirname(program)}:/usr/bin:/bin`,
  };
  const options = { cwd: dir, env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    run: (...args) => execFileSync(program, ['-c', ini, ...args], { ...options, encoding: 'utf8' }),
    start: () => startProgram(program, ['-c', ini, 'web'], `${url}/api/healthz`, options),
  };
}

function directApi(url, token) {
  return async (method, path, body) => {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `token ${token}`, ...(isJson && { 'content-type': 'application/json' }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return text === '' ? null : JSON.parse(text);
  };
}

/** Seeding takes a while, so it is done once and copied for each test file. */
async function seededData() {
  const recipe = readFileSync(new URL('./gitea-seed.ts', import.meta.url));
  const snapshot = join(
    CACHE,
    `gitea-data-${VERSION}-${createHash('sha256').update(recipe).digest('hex').slice(0, 12)}`,
  );
  if (existsSync(snapshot)) return snapshot;

  mkdirSync(CACHE, { recursive: true });
  const dir = mkdtempSync(`${snapshot}-`);
  const gitea = await instanceIn(dir);
  gitea.run('migrate');
  const account = [
    '--username',
    'tester',
    '--password',
    'only-for-tests-1',
    '--email',
    'tester@example.test',
  ];
  gitea.run('admin', 'user', 'create', '--admin', '--must-change-password=false', ...account);
  const printed = gitea.run(
    'admin',
    'user',
    'generate-access-token',
    '-u',
    'tester',
    '--scopes',
    'all',
    '--raw',
  );
  const token = printed.trim().split('\n').at(-1);
  writeFileSync(join(dir, 'token'), token);

  const stop = await gitea.start();
  await seed(directApi(gitea.url, token)).finally(stop);
  const script = 'import sqlite3, sys\nwith sqlite3.connect(sys.argv[1]) as db: db.execute(sys.argv[2])';
  execFileSync('python3', ['-c', script, join(dir, 'gitea.db'), BACKDATE_SQL]);
  // Git hooks hold the path of the folder that they were made in.
  rmSync(join(dir, 'data/gitea-repositories', OWNER, `${REPO}.git/hooks`), { recursive: true, force: true });
  if (existsSync(snapshot)) rmSync(dir, { recursive: true });
  else renameSync(dir, snapshot);
  return snapshot;
}

/**
 * A real Gitea on loopback with its own copy of the seeded data. `api(method, path, body)` reaches it
 * directly. Compile its `specUrl` with `--name gitea`, and give the server `env`.
 */
export async function startGitea() {
  const dir = mkdtempSync(join(tmpdir(), 'gitea-'));
  cpSync(await seededData(), dir, { recursive: true });
  const token = readFileSync(join(dir, 'token'), 'utf8');
  const { url, start } = await instanceIn(dir);
  const stop = await start();
  return {
    baseUrl: `${url}/api/v1`,
    specUrl: `${url}/swagger.v1.json`,
    token,
    env: { GITEA_MCP_AUTH_AUTHORIZATION_HEADER_TOKEN: token },
    repo: { owner: OWNER, repo: REPO },
    api: directApi(url, token),
    async stop() {
      await stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
