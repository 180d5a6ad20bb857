// An empty ASP.NET Core site that has installed the NuGet package from a local feed. No other feed is asked.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../lab/backoffice.ts';
import { Project } from './project.ts';

/** What every Umbraco site does too. Nothing here names the package. */
const PROGRAM = `var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
var app = builder.Build();
app.UseStaticFiles();
app.MapControllers();
app.Run();
`;

function environment(project: Project): NodeJS.ProcessEnv {
  const installed = path.join(ROOT, 'target/dotnet/lib/dotnet');
  return {
    PATH: [installed, process.env.PATH].join(path.delimiter),
    ...(fs.existsSync(installed) && { DOTNET_ROOT: installed }),
    // A shared cache would keep an earlier build of the same version.
    NUGET_PACKAGES: project.path('packages'),
    DOTNET_CLI_TELEMETRY_OPTOUT: 'true',
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: 'true',
    DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
  };
}

export const dotnet = (project: Project, line: string): Promise<string> =>
  project.succeed(`dotnet ${line}`, { env: environment(project) });

/** The project is in `Site`, and is published to `published`. */
export async function createSite(): Promise<Project> {
  const project = new Project();
  const feed = `<add key="local" value="${path.join(ROOT, 'dist')}" />`;
  project.write({ 'nuget.config': `<configuration><packageSources><clear />${feed}</packageSources></configuration>` });
  await dotnet(project, 'new web --output Site --no-restore --no-update-check');
  project.write({ 'Site/Program.cs': PROGRAM });
  await dotnet(project, 'add Site package BackofficeNavigator');
  await dotnet(project, 'publish Site --output published --disable-build-servers');
  return project;
}

export interface Server {
  get: (url: string) => Promise<Response>;
  stop: () => void;
}

/** Runs the site's assembly in one of the project's folders, on a free port of loopback. */
export function serve(project: Project, folder: string, assembly: string, env: NodeJS.ProcessEnv): Promise<Server> {
  const child = spawn('dotnet', [assembly, '--urls', 'http://127.0.0.1:0'], {
    cwd: project.path(folder),
    env: { ...process.env, ...environment(project), ...env },
  });
  let printed = '';
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', () => reject(new Error(`The site has ended:\n${printed}`)));
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text: string) => {
        const origin = /listening on: (\S+)\s/.exec((printed += text))?.[1];
        if (origin) resolve({ get: (url) => fetch(origin + url), stop: () => child.kill() });
      });
  });
}
