// `node files.mjs FOLDER` prints what each script in the folder registers.
import { readFileSync, readdirSync } from 'node:fs';
import { print, run } from './run.mjs';

const [folder, registered] = [process.argv[2], {}];
for (const file of readdirSync(folder))
  registered[file] = await run({ file, source: readFileSync(`${folder}/${file}`, 'utf8') }, file);
print(JSON.stringify(registered));
