// A user's project: a folder outside the checkout, with the tarball installed and no Rust on the PATH.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import manifest from '../../host/package.json' with { type: 'json' };
import { ROOT } from '../lab/backoffice.ts';
import { test as base } from '../lab/test.ts';

export { expect } from '@playwright/test';

export const TARBALL = path.join(ROOT, `dist/backoffice-navigator-${manifest.version}.tgz`);
export const ZIP = path.join(ROOT, `dist/backoffice-navigator-${manifest.version}.zip`);
export const EXAMPLE = path.join(ROOT, 'fixtures/manifests/acme-forms');
export const NATIVE = path.join(ROOT, 'target/debug/backoffice-nav');

/** What a user would have installed too. The checkout's copies save a download. */
const TOOLS = [
  'vite',
  'vitest',
  'typescript',
  '@playwright/test',
  '@types/node',
  '@umbraco-cms/acceptance-test-helpers',
];
const PROGRAMS = {
  vite: 'vite/bin/vite.js',
  vitest: 'vitest/vitest.mjs',
  tsc: 'typescript/bin/tsc',
  playwright: '@playwright/test/cli.js',
};

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
}

function environment(folder: string): NodeJS.ProcessEnv {
  const isOurs = /^(CI$|NO_COLOR|FORCE_COLOR|CLICOLOR|NODE_OPTIONS|NODE_ENV|TEST_|PW_|PLAYWRIGHT_TEST|npm_(?!config_))/;
  const inherited = Object.entries(process.env).filter(([name]) => !isOurs.test(name));
  const hasNoRust = (each: string): boolean => !fs.existsSync(path.join(each, 'cargo')) && !each.startsWith(ROOT);
  const folders = [
    path.join(folder, 'node_modules/.bin'),
    ...process.env.PATH!.split(path.delimiter).filter(hasNoRust),
  ];
  return { ...Object.fromEntries(inherited), PATH: folders.join(path.delimiter) };
}

export class Project {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'my pâckage ')));

  path(file: string): string {
    return path.join(this.folder, file);
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  write(files: Record<string, string | object>): void {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    }
  }

  /** Replaces text that must be there. */
  edit(file: string, from: string, to: string): void {
    if (!this.read(file).includes(from)) throw new Error(`${file} has no ${from}`);
    this.write({ [file]: this.read(file).replace(from, to) });
  }

  copyExample(): void {
    fs.cpSync(EXAMPLE, this.folder, { recursive: true, filter: (file) => !/(node_modules|dist)$/.test(file) });
  }

  /** Runs a line of shell. */
  run(line: string, { input = '', env }: RunOptions = {}): Promise<Run> {
    const child = spawn(line, { shell: true, cwd: this.folder, env: { ...environment(this.folder), ...env } });
    const run: Run = { status: null, stdout: '', stderr: '' };
    child.stdin.on('error', () => undefined).end(input);
    child.stdout.setEncoding('utf8').on('data', (text: string) => (run.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (run.stderr += text));
    return new Promise((resolve) => child.on('close', (status) => resolve({ ...run, status })));
  }

  /** Runs a line of shell that must succeed, and gives its stdout. */
  async succeed(line: string, options?: RunOptions): Promise<string> {
    const { status, stdout, stderr } = await this.run(line, options);
    if (status !== 0) throw new Error(`\`${line}\` gave ${status}:\n${stdout}${stderr}`);
    return stdout;
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function install(): Promise<Project> {
  const project = new Project();
  project.write({ 'package.json': { private: true } });
  await project.succeed(`npm install --offline --no-audit --no-fund "${TARBALL}"`);
  for (const name of TOOLS) {
    fs.mkdirSync(path.dirname(project.path(`node_modules/${name}`)), { recursive: true });
    fs.symlinkSync(path.join(ROOT, 'node_modules', name), project.path(`node_modules/${name}`), 'junction');
  }
  for (const [name, file] of Object.entries(PROGRAMS))
    fs.symlinkSync(`../${file}`, project.path(`node_modules/.bin/${name}`));
  return project;
}

export const test = base.extend<{ project: Project }, { installed: Project }>({
  installed: [
    async ({ umbraco: _ }, use) => {
      const installed = await install();
      await use(installed);
      installed.remove();
    },
    { scope: 'worker' },
  ],
  project: async ({ installed }, use) => {
    const project = new Project();
    fs.cpSync(installed.folder, project.folder, { recursive: true, verbatimSymlinks: true });
    await use(project);
    project.remove();
  },
});
