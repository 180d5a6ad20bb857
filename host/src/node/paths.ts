// The engine knows only paths that start with a slash. On Windows, `C:\a\b` is `/C:/a/b` to it, and
// `\\server\share\a` is `/UNC/server/share/a`.
import nodePath from 'node:path';

/** How the engine spells a path, which may be relative to `cwd`. */
export function toPortable(path: string, cwd = '.', platform = nodePath): string {
  const absolute = platform.resolve(cwd, path);
  if (platform.sep === '/') return absolute;
  const plain = absolute.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\/, '');
  // Tools disagree about the case of a drive's letter, and the engine compares paths exactly.
  const rooted = plain.replace(/^[a-z]:/, (drive) => drive.toUpperCase()).replace(/^\\\\/, 'UNC\\');
  return `/${rooted.replaceAll('\\', '/')}`.replace(/\/$/, '');
}

/** The path that the engine's spelling stands for. */
export function toNative(portable: string, platform = nodePath): string {
  if (platform.sep === '/') return portable;
  const [root = '', ...rest] = portable.split('/').slice(1);
  if (root === 'UNC' && rest.length >= 2) return `\\\\${rest.join('\\')}`;
  if (/^[a-z]:$/i.test(root)) return `${root}\\${rest.join('\\')}`;
  // Above a drive or a share there is nothing, and an empty path names nothing.
  return '';
}
