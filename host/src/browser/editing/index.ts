import { blocksToolset } from './blocks.toolset.ts';
import { collectionToolset } from './collection.toolset.ts';
import { contentTypeToolset } from './content-type.toolset.ts';
import { contentToolset } from './content.toolset.ts';
import { documentToolset } from './document.toolset.ts';
import { fileToolset, mediaToolset } from './files.toolset.ts';
import { modalToolset } from './modal.toolset.ts';
import { pageToolset } from './page.toolset.ts';

export const EDITING_TOOLSETS = [
  pageToolset,
  mediaToolset,
  contentToolset,
  collectionToolset,
  modalToolset,
  contentTypeToolset,
  fileToolset,
  blocksToolset,
  documentToolset,
];
