export type {
  LoadedBackoffice,
  /** The former name of `LoadedBackoffice`. */ LoadedBackoffice as Backoffice,
  CatalogFormat,
  CheckFormat,
  CheckReport,
  CoverageOptions,
  VisibilityOptions,
} from './backoffice.ts';
export { diff, formatDiff, type DiffFormat, type DiffOptions, type Snapshot } from './diff.ts';
export type * from './generated/types.ts';
export { load, LoadError, type LoadOptions } from './load.ts';
export type { CheckSettings } from './settings.ts';
