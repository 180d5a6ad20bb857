import type { OwnToolset } from './own.ts';
import { resultsToolset } from './results.ts';

export const OWN_TOOLSETS: OwnToolset[] = [resultsToolset];
