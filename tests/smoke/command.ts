// Runs the npm command against the lab, in a browser that can reach nothing else.
import { findChromium, OFFLINE_FLAGS } from '../lab/chromium.ts';
import type { Project, Run } from '../package/project.ts';

export async function smoke(project: Project, words: string, env: NodeJS.ProcessEnv = {}): Promise<Run> {
  const flags = OFFLINE_FLAGS.map((flag) => `'${flag}'`).join(' ');
  project.write({ chromium: `#!/bin/sh\nexec '${findChromium()}' ${flags} "$@"\n` });
  await project.succeed('chmod +x chromium');
  const noLogin = { UMBRACO_USER_LOGIN: '', UMBRACO_USER_PASSWORD: '' };
  return project.run(`backoffice-nav smoke ${words}`, {
    env: { CHROMIUM: project.path('chromium'), ...noLogin, ...env },
  });
}
