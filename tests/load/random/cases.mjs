// `node cases.mjs FIRST COUNT` prints, for each seed, a script and what Umbraco's own registry holds once Node has run it.
import * as grammar from './grammar.mjs';
import { compile, print, run } from './run.mjs';

function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 8) / 2 ** 24;
  };
}

function statementsOf(random, lists) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const expand = (form, depth) => {
    const named = {};
    return form.replace(/%([a-zA-Z])(\d?)/g, (_, letter, number) => {
      if (letter in grammar.words) return pick(grammar.words[letter]);
      const isLeaf = letter in grammar.leaves && random() > 1.15 - depth * 0.4;
      const text = isLeaf ? pick(grammar.leaves[letter]) : expand(pick(grammar.forms[letter]), depth + 1);
      // A number's dot would start its fraction.
      const part = /^\d/.test(text) && letter !== 'S' ? `(${text})` : text;
      return number ? (named[letter] ??= part) : part;
    });
  };
  return Array.from({ length: 1 + Math.floor(random() * 4) }, () => expand(pick(pick(lists)), 0)).join('\n');
}

/** The script, and the same with its statements in a `try`. */
function scriptsOf(random) {
  const [isEntryPoint, isTypeScript] = [random() < 0.25, random() < 0.08];
  const { forms, waiting, registering, typescript } = grammar;
  const lists = [
    ...Array(7).fill(forms.S),
    waiting,
    ...Array(isEntryPoint ? 14 : 0).fill(registering),
    ...Array(isTypeScript ? 6 : 0).fill(typescript),
  ];
  const statements = statementsOf(random, lists);
  const result = `{ type: 'case', alias: 'Result', n, s, v, a, o, p, log, types: log.map((x) => (Object.is(x, -0) ? '-0' : typeof x)), map: [...map], set: [...set] }`;
  return [statements, `try {\n${statements}\n} catch { log.push('threw'); }`].map((body) => {
    const main = isEntryPoint
      ? `export async function onInit(host, registry) {\n${body}\nregistry.register(${result});\n}`
      : `${body}\nexport const manifests = [${result}];`;
    return {
      file: isTypeScript ? 'a.ts' : 'a.js',
      source: (isTypeScript ? grammar.typescriptPrelude : '') + grammar.prelude + main,
    };
  });
}

async function caseOf(seed) {
  for (const random = randomOf(seed); ;) {
    const isMinified = random() < 0.1;
    for (const script of scriptsOf(random)) {
      let manifests = await run(script, seed);
      if (manifests && isMinified && script.file === 'a.js' && !/(?<!const )log = /.test(script.source)) {
        // An older target brings the bundler's helpers in. It refuses an assignment to a constant.
        script.source = compile(script.source, {
          minify: true,
          target: 'es2020',
          supported: { 'top-level-await': true },
        });
        manifests = await run(script, seed);
      }
      if (manifests) return { seed, ...script, manifests };
    }
  }
}

const [first, count] = process.argv.slice(2).map(Number);
for (let seed = first; seed < first + count; seed++) {
  // Rust's text cannot hold half a character.
  print(JSON.stringify(await caseOf(seed)).replace(/(?<!\\)\\ud[89a-f][0-9a-f]{2}/g, '?'));
}
