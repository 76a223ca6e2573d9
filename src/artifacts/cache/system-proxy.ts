import { tryProgram } from '../../util/programs.js';

/** The proxy in the system's settings, which browsers use. */
export interface SystemProxy {
  http?: string;
  https?: string;
  /** Hosts that are reached directly. */
  bypass?: string[];
  /** The address of a proxy auto-configuration (PAC) script. lab does not run it. */
  script?: string;
}

const WINDOWS_KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings';

/** Linux has no such setting: programs there read the environment. */
export async function readSystemProxy(): Promise<SystemProxy> {
  const outputOf = async (...command: string[]): Promise<string> =>
    (await tryProgram(command, { stdin: 'ignore', timeout: 10_000 })).stdout;
  const reg = `${process.env.SystemRoot}\\System32\\reg.exe`;
  if (process.platform === 'win32') return parseWindowsProxy(await outputOf(reg, 'query', WINDOWS_KEY));
  if (process.platform === 'darwin') return parseMacProxy(await outputOf('/usr/sbin/scutil', '--proxy'));
  return {};
}

/** Reads `reg query`. ProxyServer is one HOST:PORT for all, or a list such as http=HOST:PORT;https=HOST:PORT. */
export function parseWindowsProxy(output: string): SystemProxy {
  const value = (name: string): string | undefined =>
    new RegExp(`^ +${name} +REG_\\w+ +(\\S.*)`, 'mi').exec(output)?.[1]?.trim();
  const script = value('AutoConfigURL');
  if (!Number(value('ProxyEnable'))) return { script };
  const servers = value('ProxyServer')?.split(/[; ]+/) ?? [];
  const serverFor = (scheme: string): string | undefined =>
    servers.find((entry) => entry.startsWith(`${scheme}=`))?.slice(scheme.length + 1) ??
    servers.find((entry) => !entry.includes('='));
  return { http: serverFor('http'), https: serverFor('https'), bypass: value('ProxyOverride')?.split(';'), script };
}

/** Reads `scutil --proxy`. Keys that are indented further belong to single interfaces. */
export function parseMacProxy(output: string): SystemProxy {
  const value = (key: string): string | undefined => new RegExp(`^  ${key} : (\\S+)`, 'm').exec(output)?.[1];
  const serverFor = (scheme: string): string | undefined =>
    value(`${scheme}Enable`) === '1' ? `${value(`${scheme}Proxy`)}:${value(`${scheme}Port`) ?? 80}` : undefined;
  const exceptions = /ExceptionsList : <array> \{([^}]*)/.exec(output)?.[1] ?? '';
  return {
    http: serverFor('HTTP'),
    https: serverFor('HTTPS'),
    bypass: [...exceptions.matchAll(/\d+ : (\S+)/g)].map(([, host = '']) => host),
    script: value('ProxyAutoConfigEnable') === '1' ? value('ProxyAutoConfigURLString') : undefined,
  };
}
