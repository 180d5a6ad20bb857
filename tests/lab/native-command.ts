// The native `backoffice-nav`, built from this checkout unless $BACKOFFICE_NAV names one.
import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from './backoffice.ts';

let executable = process.env.BACKOFFICE_NAV;

function build(): string {
  const args = ['build', '--quiet', '--bin', 'backoffice-nav', '--workspace', '--message-format', 'json'];
  const lines = execFileSync('cargo', args, { cwd: ROOT, encoding: 'utf8', maxBuffer: Infinity }).trim().split('\n');
  const found = lines.map((line) => JSON.parse(line) as { executable?: string }).findLast((x) => x.executable);
  if (!found?.executable) throw new Error('cargo built no backoffice-nav');
  return found.executable;
}

/** Gives what the command prints, and rejects unless it exits with 0. */
export async function backofficeNav(args: string[], { cwd = ROOT, stdin = '' } = {}): Promise<string> {
  const running = promisify(execFile)((executable ??= build()), args, { cwd, maxBuffer: Infinity });
  running.child.stdin?.on('error', () => undefined).end(stdin);
  return (await running).stdout;
}
