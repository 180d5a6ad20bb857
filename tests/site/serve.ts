// Serves an empty lab that asks for sign-in, to try `cargo xtask test --site` without a real site. Usage: serve.ts PORT
import { MAJORS } from '../lab/backoffice.ts';
import { startEmptyLab } from './empty-lab.ts';

const lab = await startEmptyLab(MAJORS[0], Number(process.argv[2] ?? 0));
console.log(`An empty site is at ${new URL(lab.url()).origin}. Ctrl+C stops it.`);
