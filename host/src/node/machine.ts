// What the engine imports: Node's files and streams. See crates/node-binding/src/machine.rs.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isatty } from 'node:tty';
import { getSystemErrorMap } from 'node:util';
import { toNative, toPortable } from './paths.ts';

const CHUNK_BYTES = 1 << 16;

/** Node's own messages hold absolute paths, which would make answers differ between machines. */
function plainly<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(failure.errno ?? 0)?.[1];
    if (cause)
      failure.message = `${cause.charAt(0).toUpperCase()}${cause.slice(1)} (os error ${-(failure.errno ?? 0)})`;
    throw failure;
  }
}

/** A terminal or a pipe may have been left non-blocking by whoever shares it. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function readUpTo(descriptor: number, limit: number): Uint8Array {
  const [chunks, buffer] = [[] as Buffer[], Buffer.allocUnsafe(CHUNK_BYTES)];
  for (let total = 0; total < limit;) {
    const count = patiently(() => fs.readSync(descriptor, buffer, 0, Math.min(CHUNK_BYTES, limit - total), null));
    if (count === 0) break;
    chunks.push(Buffer.from(buffer.subarray(0, count)));
    total += count;
  }
  return Buffer.concat(chunks);
}

export const resolve = (typed: string): string => toPortable(typed);

export const read = (portable: string, limit: number): Uint8Array =>
  plainly(() => {
    const descriptor = fs.openSync(toNative(portable), 'r');
    try {
      return readUpTo(descriptor, limit);
    } finally {
      fs.closeSync(descriptor);
    }
  });

export const readStdin = (): Uint8Array => plainly(() => readUpTo(0, Infinity));

/** Undefined if nothing is there. */
export const isFolder = (portable: string): boolean | undefined =>
  plainly(() => fs.statSync(toNative(portable), { throwIfNoEntry: false })?.isDirectory());

/** Each name is followed by `/` for a folder, `@` for a link, or else a space. */
export const list = (portable: string): string[] =>
  plainly(() =>
    fs
      .readdirSync(toNative(portable), { withFileTypes: true })
      .map((entry) => entry.name + (entry.isSymbolicLink() ? '@' : entry.isDirectory() ? '/' : ' ')),
  );

export const canonicalize = (portable: string): string =>
  plainly(() => toPortable(fs.realpathSync.native(toNative(portable))));

/** Replaces a file in one step, so that a full disk or an interrupt leaves the old one. */
export const replace = (typed: string, content: string): void =>
  plainly(() => {
    const old = fs.statSync(typed, { throwIfNoEntry: false });
    // A device or a pipe is not ours to replace.
    if (old && !old.isFile()) return fs.writeFileSync(typed, content);
    const target = old ? fs.realpathSync(typed) : path.resolve(typed);
    const draft = path.join(path.dirname(target), `.tmp${randomUUID()}`);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    try {
      fs.writeFileSync(draft, content, { flag: 'wx', flush: true });
      if (old) fs.chmodSync(draft, old.mode);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });

/** The native command's rules, which are anstream's. */
export function hasColor(descriptor: number): boolean {
  const { NO_COLOR, CLICOLOR_FORCE, CLICOLOR, TERM, CI } = process.env;
  if (NO_COLOR) return false;
  if (CLICOLOR_FORCE) return true;
  if (CLICOLOR === '0' || !isatty(descriptor)) return false;
  const isCapable = TERM === undefined ? process.platform === 'win32' : TERM !== 'dumb';
  return isCapable || CLICOLOR !== undefined || CI !== undefined;
}

export const write = (descriptor: number, text: string): void =>
  plainly(() => {
    // Windows' console needs Node's own stream for color and for anything beyond its code page.
    if (isatty(descriptor)) return void (descriptor === 1 ? process.stdout : process.stderr).write(text);
    const bytes = Buffer.from(text);
    for (let done = 0; done < bytes.length;) done += patiently(() => fs.writeSync(descriptor, bytes, done));
  });
