// Installs the third-party rigs before the tests start. Where it cannot, the run fails: nothing is skipped.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PROGRAMS = [
  'gitea=1.25',
  'git',
  'act=0.2.87',
  'actionlint=1.7',
  'zizmor=1.23',
  'cmark-gfm',
  'nodejs=24',
  'redis-server',
  'pre-commit',
];

/** conda-forge has no Chromium, so it comes from Debian. */
function installChromium() {
  if (process.env.CHROMIUM || !spawnSync('chromium', ['--version']).error) return;
  if (process.getuid?.() !== 0 || spawnSync('apt-get', ['--version']).error)
    throw new Error('These tests need Chromium. Put it on your PATH, or name it in CHROMIUM.');
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-qq', '--no-install-recommends', 'chromium'], options);
}

export default function install(project) {
  if (spawnSync('micromamba', ['--version']).error)
    throw new Error(
      'These tests install their programs with micromamba. Put it on your PATH: https://mamba.readthedocs.io',
    );
  // Outside the checkout and open to all, because Gitea will not run as root.
  const folder = mkdtempSync(join(tmpdir(), 'rigs-'));
  chmodSync(folder, 0o755);
  execFileSync(
    'micromamba',
    [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      `${folder}/env`,
      '--override-channels',
      '--channel',
      'conda-forge',
      ...PROGRAMS,
    ],
    { stdio: 'inherit' },
  );
  execFileSync('npm', ['ci', '--loglevel=error'], { cwd: 'test/real/rigs', stdio: 'inherit' });
  installChromium();
  project.provide('bin', `${folder}/env/bin`);
  return () => rmSync(folder, { recursive: true, force: true });
}
