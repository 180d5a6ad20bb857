// The manual, as the npm package carries it.
import fs from 'node:fs';
import path from 'node:path';
import { inHost } from './build-support.ts';

const DOCS = inHost('../docs');
/** Code comes first, so that what looks like a link inside it is passed over. */
const CODE_OR_LINK = /^```.*?^```|`[^`\n]*`|\[([^\]]*)\]\((\.\.\/[^)#]*)(#[^)]*)?\)/gms;

/** Links to the manual lead to its copy. The rest of the repository is not in the package, so those become words. */
function copyPage(from: string, to: string, docs: string): void {
  const relinked = (whole: string, words: string, target?: string, anchor = ''): string => {
    if (!target) return whole;
    const file = path.resolve(path.dirname(from), target);
    const inRepository = path.relative(inHost('..'), file).replaceAll(path.sep, '/');
    if (path.dirname(file) === DOCS) return `[${words}](${docs}${path.basename(file)}${anchor})`;
    return words.includes(inRepository) ? words : `${words} (\`${inRepository}\` in the repository)`;
  };
  fs.writeFileSync(to, fs.readFileSync(from, 'utf8').replace(CODE_OR_LINK, relinked));
}

export function copyDocs(folder: string): void {
  fs.cpSync(DOCS, path.join(folder, 'docs'), { recursive: true });
  for (const page of fs.readdirSync(DOCS).filter((file) => file.endsWith('.md')))
    copyPage(path.join(DOCS, page), path.join(folder, 'docs', page), '');
  copyPage(inHost('README.md'), path.join(folder, 'README.md'), 'docs/');
}
