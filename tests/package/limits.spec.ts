// The reader's limits as WebAssembly, where the stack is Node's and there are no threads.
import { expect, test } from './project.ts';

const manifest = (value: string) => `export default { type: 'menu', alias: 'Bad', value: ${value} };`;
const OPENERS = ['[', '(', '{', '`${', '({a:', '!', 'a=', 'a?b:', 'if(a)', 'new ', 'async()=>', 'class A{a(){'];

const BAD: [source: string, limit: string][] = [
  ...OPENERS.map((opener): [string, string] => [opener.repeat(200_000), 'nesting limit']),
  [`let a:${'A<'.repeat(200_000)}`, 'nesting limit'],
  ['const f = () => f(); f();', 'recursion limit'],
  ['const f = () => [1].map(() => JSON.stringify({ ...f() })); f();', 'recursion limit'],
  [`const a = { get b() { return a.b; } }; ${manifest('a')}`, 'recursion limit'],
  ['const a = []; a.push(a); `${a}`;', 'recursion limit'],
  ['class A extends A {} new A();', 'recursion limit'],
  [`a${'.b'.repeat(200_000)};`, 'recursion limit'],
  ['for (;;);', 'evaluation steps'],
  ["let s = 'x'; for (;;) s += s;", 'value size limit'],
  ['let a = [1]; for (;;) a = [...a, ...a];', 'value size limit'],
  ["'x'.repeat(2 ** 40);", 'value size limit'],
  ["'xx'.repeat(2 ** 31);", 'value size limit'],
  ["'x'.padEnd(2 ** 32 + 1);", 'value size limit'],
  ['[].length = 2 ** 32 - 1;', 'value size limit'],
  ['[].length = 2 ** 29;', 'value size limit'],
  ['const a = []; a[2 ** 32 - 2] = 1;', 'value size limit'],
  [`let a = ['x'.repeat(1e6)]; for (let i = 0; i < 40; i++) a = [a, a]; ${manifest('a')}`, 'value size limit'],
  [' '.repeat(33 << 20), 'file size limit'],
];

const SCRIPT = `import { load } from 'backoffice-navigator';
const backoffice = load(['bad.ts', 'good.ts'], { umbraco: 'none' });
const aliases = backoffice.manifests().extensions.map(({ alias }) => alias);
const messages = backoffice.diagnostics.map(({ message }) => message).join();
console.log(JSON.stringify({ aliases, messages, kilobytes: process.resourceUsage().maxRSS }));`;

test.beforeEach(({ project }) => {
  project.write({ 'good.ts': "export default { type: 'menu', alias: 'Good' };", 'load.mjs': SCRIPT });
});

test('a file past a limit is refused by name, in 1 GiB, and the rest loads @newest', async ({ project }) => {
  for (const [source, limit] of BAD) {
    project.write({ 'bad.ts': source });
    const { stdout, stderr } = await project.run('node load.mjs');
    const title = source.slice(0, 60);
    expect.soft(stderr, title).toBe('');
    if (stderr) continue;
    const { aliases, messages, kilobytes } = JSON.parse(stdout);
    expect.soft(messages, title).toMatch(new RegExp(`\`bad.ts\` is not read: .*${limit}`));
    expect.soft(aliases, title).toEqual(['Good']);
    expect.soft(kilobytes, title).toBeLessThan(1 << 20);
  }
});

test('what is just within the limits is read @newest', async ({ project }) => {
  for (const source of [
    manifest(`${'('.repeat(190)}1${')'.repeat(190)}`),
    manifest(`${'!'.repeat(400)}1`),
    manifest(`0${' + 1'.repeat(50_000)}`),
    `const f = (n) => n && f(n - 1); ${manifest('f(100)')}`,
    `type A = ${'B<'.repeat(180)}C${'>'.repeat(180)}; ${manifest('1')}`,
    `const a = []; a.push(a); ${manifest('a')}`,
  ]) {
    project.write({ 'bad.ts': source });
    expect(JSON.parse(await project.succeed('node load.mjs')).aliases, source.slice(0, 60)).toEqual(['Bad', 'Good']);
  }
});
