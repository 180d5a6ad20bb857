import { EDITING_TOOLSETS } from '../editing/index.ts';
import type { OwnToolset } from './own.ts';
import { resultsToolset } from './results.ts';

export const OWN_TOOLSETS: OwnToolset[] = [...EDITING_TOOLSETS, resultsToolset];
