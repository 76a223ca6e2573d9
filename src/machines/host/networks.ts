import { readFile } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import type { LabSpec } from '../../config/labfile/schema.js';
import type { Environment } from '../../config/plan/environment.js';
import { unlessMissing } from '../../util/files.js';
import { tryProgram } from '../../util/programs.js';
import { Range } from '../../util/range.js';

export type HostRoute = NonNullable<Environment['hostRoutes']>[number];

const ROUTE_COMMANDS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  linux: ['ip', '-4', 'route', 'show', 'table', 'all'],
  darwin: ['netstat', '-rn', '-f', 'inet'],
  win32: ['route', 'print', '-4'],
};

/** The host's networks, for planning. Only a host-only lab can conflict with them. */
export async function hostNetworks({ network }: LabSpec): Promise<Pick<Environment, 'hostRoutes' | 'hostOnlyRanges'>> {
  if (network.mode !== 'host-only') return {};
  const nodes = Range.parse(network.nodes);
  const isOwn = ({ range, device }: HostRoute): boolean =>
    nodes?.contains(Range.of(range)) === true && isHypervisorAdapter(device);
  // Vagrant enforces this list only on Linux, because macOS has another kind of host-only network.
  const allowed =
    process.platform === 'linux'
      ? parseNetworksConf(await unlessMissing(readFile('/etc/vbox/networks.conf', 'utf8')))
      : undefined;
  return { hostRoutes: (await hostRoutes()).filter((route) => !isOwn(route)), hostOnlyRanges: allowed };
}

export async function hostRoutes(): Promise<HostRoute[]> {
  const { stdout } = await tryProgram(ROUTE_COMMANDS[process.platform] ?? ['ip']);
  const attached = Object.entries(networkInterfaces()).flatMap(([device, addresses = []]) =>
    addresses.flatMap(({ cidr }) => usefulRoute(Range.parse(cidr ?? ''), device)),
  );
  const routes = [...parseRoutes(stdout, process.platform), ...attached];
  return [...new Map(routes.map((route) => [route.range, route])).values()];
}

export function parseRoutes(output: string, platform: NodeJS.Platform): HostRoute[] {
  return output.split('\n').flatMap((line) => {
    const [destination = '', ...rest] = line.trim().split(/\s+/);
    if (platform === 'win32') return usefulRoute(Range.parseWithNetmask(destination, rest[0] ?? ''), rest.at(-2) ?? '');
    // macOS leaves out trailing zeros, and then the prefix too: 192.168.1 is 192.168.1.0/24.
    const [address = '', prefix] = destination.split('/');
    const octets = address.split('.');
    const range = Range.parse(`${[...octets, '0', '0', '0'].slice(0, 4).join('.')}/${prefix ?? octets.length * 8}`);
    return usefulRoute(range, (platform === 'darwin' ? rest[2] : rest[rest.indexOf('dev') + 1]) ?? '');
  });
}

/** The file replaces VirtualBox's default; it does not add to it. */
export function parseNetworksConf(text: string | undefined): string[] {
  if (text === undefined) return ['192.168.56.0/21'];
  const words = text.split('\n').flatMap((line) => /^\s*\*(.*)/.exec(line.replace(/#.*/, ''))?.[1]?.split(/\s+/) ?? []);
  return words.flatMap((word) => Range.parse(word)?.toString() ?? []);
}

/** Leaves out single hosts, loopback and multicast, and the halves of a default route that VPNs install. */
function usefulRoute(range: Range | undefined, device: string): HostRoute[] {
  if (!range || range.prefix < 8 || range.prefix === 32 || /^(127|169\.254|22[4-9]|2[3-5]\d)\./.test(`${range}`))
    return [];
  return [{ range: String(range), device }];
}

/** Windows names adapters freely, but VirtualBox gives each of its own the same MAC prefix. */
function isHypervisorAdapter(device: string): boolean {
  return (
    /^(vboxnet\d|bridge1\d\d|virbr)/.test(device) ||
    networkInterfaces()[device]?.[0]?.mac.startsWith('0a:00:27') === true
  );
}
