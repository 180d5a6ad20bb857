// Toolsets as Umbraco.Community.WebMCP's contract has them: plain classes, and no tools in the manifest.
import { umbExtensionsRegistry } from '@umbraco-cms/backoffice/extension-registry';

const readOnly = { readOnlyHint: true };
const tool = (name, execute, fields = {}) => ({ name, description: `Is ${name}. More words.`, execute, ...fields });

class Everywhere {
  getTools() {
    return [
      tool('test_where', () => ({ where: 'everywhere' }), { annotations: readOnly }),
      tool('test_echo', async ({ value }) => value, {
        inputSchema: { type: 'object', properties: { value: {} }, required: ['value'] },
        annotations: { ...readOnly, debugging: true },
      }),
      tool('test_long', () => ({ text: 'x'.repeat(60_000) }), { annotations: readOnly }),
      tool('test_throw', () => Promise.reject(new Error('Out of paper'))),
      tool('test_error', () => ({ error: 'Out of ink' })),
      tool('test_cycle', () => ({ window }), { annotations: readOnly }),
      tool('test_hang', (_, call) => new Promise(() => (window.hangingCall = call))),
      tool('test_write', () => fetch('/odd/write', { method: 'POST' }).then(() => ({ wrote: true }))),
      tool('test bad name', () => ({})),
    ];
  }
}

class InDocument {
  constructor(host, workspace) {
    this.workspace = workspace;
  }

  getTools() {
    return [
      tool('test_where', () => ({ where: this.workspace.getUnique() }), { annotations: readOnly }),
      tool('test_leave', async () => {
        history.pushState(null, '', 'section/media');
        return { left: true };
      }),
    ];
  }
}

class Broken {
  getTools() {
    throw new Error('Not configured');
  }
}

window.addLateToolset = () => {
  class Late {
    getTools = () => [tool('test_late', () => ({ late: true }), { annotations: readOnly })];
  }
  umbExtensionsRegistry.register({ type: 'webMcpToolset', alias: 'Test.Late', name: 'Late', api: Late });
};

export const manifests = [
  { type: 'webMcpToolset', alias: 'Test.Everywhere', name: 'Everywhere', api: async () => ({ api: Everywhere }) },
  { type: 'webMcpToolset', alias: 'Test.Broken', name: 'Broken', api: async () => ({ api: Broken }) },
  {
    type: 'webMcpWorkspaceToolset',
    alias: 'Test.InDocument',
    name: 'In Document',
    api: async () => ({ api: InDocument }),
    conditions: [{ alias: 'Umb.Condition.WorkspaceAlias', match: 'Umb.Workspace.Document' }],
  },
];
