// A type with Umbraco's stock editors, and enough posts to page.
import type { Branch } from '../site/content.ts';
import { id } from '../site/ids.ts';
import { contentType } from './types.ts';

/** Each property's alias, and the name of its stock data type. */
export const NEWS_EDITORS = {
  summary: 'Textarea',
  body: 'Richtext editor',
  date: 'Date Picker with time',
  tags: 'Tags',
  related: 'Content Picker',
  image: 'Image Media Picker',
  links: 'Multi URL Picker',
  featured: 'True/false',
  count: 'Numeric',
  file: 'Upload File',
  author: 'Member Picker',
};

export const NEWS_TYPE: Branch = ['news', 'News item', contentType('news', {}, Object.entries(NEWS_EDITORS))[2]];

/** They follow Blog's first two. */
export const POSTS: Branch[] = Array.from({ length: 128 }, (_, index) => [
  `post${index + 3}`,
  `Post ${index + 3}`,
  { type: id('news') },
]);
