import type { OwnToolset } from './own.ts';

export const resultsToolset: OwnToolset = {
  type: 'webMcpToolset',
  name: 'Results',
  tools: ({ longResult }) =>
    longResult.exists ? { umbraco_get_result_page: ({ page }) => longResult.page(page) } : {},
};
