import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Installed programs and seeded data are kept here between runs. */
export const CACHE = process.env.SHIMWRIGHT_SERVICES ?? join(tmpdir(), 'shimwright-services');

/** The path of a program from conda-forge, installed with micromamba on first use. */
export function condaProgram(name, version) {
  const prefix = join(CACHE, `${name}-${version}`);
  const program = join(prefix, 'bin', name);
  if (!existsSync(program)) {
    const args = [
      'create',
      '-qy',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      '--override-channels',
      `${name}=${version}`,
    ];
    execFileSync('micromamba', args, { env: { ...process.env, MAMBA_ROOT_PREFIX: join(CACHE, '.root') } });
  }
  return program;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a server and waits until `readyUrl` answers. It gives a function that stops it. */
export async function startProgram(program, args, readyUrl, options = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
    });
  }
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
  };

  for (let tries = 0; tries < 600 && child.exitCode === null; tries++) {
    const response = await fetch(readyUrl).catch(() => undefined);
    if (response?.ok) return stop;
    await sleep(100);
  }
  await stop();
  throw new Error(`${program} did not start:\n${log}`);
}
