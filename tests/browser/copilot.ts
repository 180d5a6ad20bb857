// Umbraco.AI's Copilot, as far as its published types describe it.
import type { Page } from '@playwright/test';
import type { ManifestUaiAgentFrontendTool, UaiAgentToolApi } from '@umbraco-ai/agent-ui';
import type { UmbControllerHostElement } from '@umbraco-cms/backoffice/controller-api';

type Listed = ManifestUaiAgentFrontendTool['meta'];

export function copilotTools(page: Page): Promise<Listed[]> {
  return page.evaluate(async () => {
    const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
    const manifests: ManifestUaiAgentFrontendTool[] = umbExtensionsRegistry.getByType('uaiAgentFrontendTool');
    return manifests.map(({ meta }) => meta);
  });
}

/** Gives the result as a model gets it, which is through JSON. */
export function callAsCopilot(page: Page, name: string, input: Record<string, unknown> = {}): Promise<unknown> {
  return page.evaluate(
    async ([name, input]) => {
      const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
      const { createExtensionApi } = await import('@umbraco-cms/backoffice/extension-api');
      const manifests: ManifestUaiAgentFrontendTool[] = umbExtensionsRegistry.getByType('uaiAgentFrontendTool');
      const manifest = manifests.find(({ meta }) => meta.toolName === name)!;
      const api = await createExtensionApi<UaiAgentToolApi>(
        document.querySelector<UmbControllerHostElement>('umb-app')!,
        manifest,
      );
      const result = await api!.execute(input);
      api!.destroy();
      return JSON.parse(JSON.stringify(result)) as unknown;
    },
    [name, input] as const,
  );
}
