import type { UmbContentTypeModel, UmbPropertyTypeModel } from '@umbraco-cms/backoffice/content-type';
import type { UmbDataTypeDetailModel } from '@umbraco-cms/backoffice/data-type';
import { UmbVariantId } from '@umbraco-cms/backoffice/variant';
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import { modalInTheWay } from '../../umbraco/modals.ts';
import { current, type Subscribable } from '../../umbraco/types.ts';
import { openWorkspace, type Workspace } from '../../umbraco/workspaces.ts';

export interface Variant {
  culture: string | null;
  segment: string | null;
}

/** What a call names of a variant. */
export interface WantedVariant {
  culture?: string;
  segment?: string;
}

interface VariantOption extends Variant {
  language?: { unique: string; name: string };
  segmentInfo?: { name: string };
}

export interface StoredContent {
  variants: (Variant & { name: string })[];
  values: (Variant & { alias: string; value?: unknown })[];
}

export interface PropertyGuard {
  getIsPermittedForVariantAndProperty(own: UmbVariantId, property: UmbPropertyTypeModel, open: UmbVariantId): boolean;
}

/** A workspace on Umbraco's content base: that of a document, blueprint, element, media item or member. */
export interface ContentWorkspace extends Workspace {
  IS_CONTENT_WORKSPACE_CONTEXT: true;
  _data: {
    getPersisted(): StoredContent | undefined;
    getCurrent(): StoredContent | undefined;
  };
  structure: {
    getOwnerContentType(): UmbContentTypeModel | undefined;
    getContentTypes(): UmbContentTypeModel[];
    contentTypeDataTypeDetailOf?(unique: string): Subscribable<UmbDataTypeDetailModel | undefined>;
  };
  variantOptions: Subscribable<VariantOption[]>;
  splitView: { getActiveVariants(): Variant[] };
  /** What it permits is being read-only. */
  readOnlyGuard: { getIsPermittedForVariant(variant: UmbVariantId): boolean };
  propertyViewGuard: PropertyGuard;
  propertyWriteGuard: PropertyGuard;
  getValues(): unknown[] | undefined;
  getVariants(): (Variant & { name: string; state?: string | null })[] | undefined;
  getName(variant: UmbVariantId): string | undefined;
  setName(name: string, variant: UmbVariantId): void;
  getPropertyValue(alias: string, variant: UmbVariantId): unknown;
  setPropertyValue(alias: string, value: unknown, variant: UmbVariantId): Promise<void>;
}

export const isContent = (workspace: Workspace | undefined): workspace is ContentWorkspace =>
  workspace !== undefined && 'IS_CONTENT_WORKSPACE_CONTEXT' in workspace && 'variantOptions' in workspace;

/** Under a modal nothing is changed: a block's editor, for one, would write its own copy over the change. */
export function requireOnTop(call: Call, workspace: Workspace): void {
  const { top } = call.backoffice.modals;
  if (openWorkspace(call.backoffice) !== workspace && top) throw modalInTheWay(top);
}

/** The open variant, with whatever the call names in its place. */
export function chooseVariant(call: Call, workspace: ContentWorkspace, wanted: WantedVariant = {}): UmbVariantId {
  const options = current(workspace.variantOptions) ?? [];
  const open = workspace.splitView.getActiveVariants().at(0) ?? options.at(0);
  if (!open) throw refusal('failed', 'The workspace has not loaded its variants.');

  let { culture, segment } = open;
  if (wanted.culture && wanted.culture !== 'invariant') {
    // Content that does not vary has one option, which is in the default language.
    const languages = options.filter((option) => !option.segment);
    const choices = languages.map(({ language }) => ({ id: language?.unique ?? '', label: language?.name ?? '' }));
    culture = languages[call.ask('choose', { what: 'culture', wanted: wanted.culture, choices })].culture;
  }
  const segments = options.filter((option) => option.culture === culture && option.segment);
  if (wanted.segment) {
    const choices = segments.map((option) => ({ id: option.segment ?? '', label: option.segmentInfo?.name ?? '' }));
    segment = segments[call.ask('choose', { what: 'segment', wanted: wanted.segment, choices })].segment;
  } else if (wanted.segment === '' || !segments.some((option) => option.segment === segment)) {
    segment = null;
  }
  return new UmbVariantId(culture, segment);
}
