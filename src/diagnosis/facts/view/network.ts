import { parseJson } from '../../../util/json.js';
import { Range } from '../../../util/range.js';
import { VIRTUAL_NIC } from '../names.js';
import { inRange } from './addresses.js';

export interface Nic {
  name: string;
  mtu: number;
  /** bridge, vxlan, veth and so on. Absent for hardware. */
  kind?: string;
  /** `down` means disabled on the machine. `no-carrier` is a cable that is not connected. */
  state: 'up' | 'down' | 'no-carrier';
  addresses: { address: string; range: string }[];
  /** Of a VXLAN device. */
  endpoint?: string;
  port?: number;
  underlay?: string;
}

/** One address, and the NIC that has it. */
export interface Link {
  nic: Nic;
  address: string;
  range: string;
}

interface Route {
  type?: string;
  protocol?: string;
  metric?: number;
  dst?: string;
  dev?: string;
  prefsrc?: string;
}

export interface DroppingRoute {
  type: string;
  range: Range;
  /** False if a better route has the address. */
  drops(address: string): boolean;
}

// The kernel creates these in every namespace when it loads a tunnel's module.
const TUNNEL_STUB = /^(sit|gre|gretap|erspan|ip6?_vti|ip6tnl|ip6gre)0$/;
const DROPPING_TYPES = ['blackhole', 'unreachable', 'prohibit'];
const CALICO_PROTOCOLS = ['bird', '80'];

interface Device {
  ifname?: string;
  mtu?: number;
  flags?: unknown;
  linkinfo?: { info_kind?: string; info_data?: { local?: string; port?: number; link?: string } };
  addr_info?: { family?: string; local?: string; prefixlen?: number }[];
}

/** A machine's NICs and routes, from the JSON of `ip`. */
export class Network {
  readonly nics: Nic[];
  private readonly routes: Route[];

  constructor(addresses: string, routes: string) {
    this.nics = objectsIn<Device>(parseJson(addresses)).map(nicOf);
    this.routes = objectsIn<Route>(parseJson(routes));
  }

  /** Its addresses on the networks that it shares with other machines. */
  get links(): Link[] {
    return this.nics
      .filter(({ name }) => !VIRTUAL_NIC.test(name))
      .flatMap((nic) => nic.addresses.map((address) => ({ nic, ...address })));
  }

  get addresses(): string[] {
    return [...new Set(this.nics.flatMap(({ addresses }) => addresses.map(({ address }) => address)))];
  }

  get downNics(): Nic[] {
    return this.nics.filter(({ name, state }) => state !== 'up' && !VIRTUAL_NIC.test(name));
  }

  get nicsWithoutAddress(): Nic[] {
    return this.nics.filter(
      ({ name, addresses }) => addresses.length === 0 && !VIRTUAL_NIC.test(name) && !TUNNEL_STUB.test(name),
    );
  }

  /** The NIC of this address, if it is down. A network manager may have removed the address from it. */
  downNicOf(address: string): Nic | undefined {
    const underlay = this.tunnel?.endpoint === address ? this.tunnel.underlay : undefined;
    return this.downNics.find(
      ({ name, addresses }) => name === underlay || addresses.some((own) => own.address === address),
    );
  }

  isOnNetworkOf(address: string): boolean {
    return this.nics.some(
      ({ state, addresses }) => state === 'up' && addresses.some(({ range }) => inRange(address, range)),
    );
  }

  get tunnel(): Nic | undefined {
    return this.nics.find(({ kind }) => kind === 'vxlan');
  }

  get bridge(): Nic | undefined {
    return this.nics.find(({ name }) => name === 'cni0');
  }

  /** An address of the machine's own that other nodes reach only through the pod network. */
  get podGateway(): string | undefined {
    return (this.tunnel ?? this.bridge)?.addresses[0]?.address;
  }

  hasRouteInto({ name }: Nic): boolean {
    return this.routes.some(({ dev }) => dev === name);
  }

  has(address: string): boolean {
    return this.nics.some(({ addresses }) => addresses.some((own) => own.address === address));
  }

  /** The link that sends packets to this address. It also sets their source address. */
  linkTowards(address: string): Link | undefined {
    const route = this.routeTo(address);
    return this.links.find((link) => (route?.prefsrc ? link.address === route.prefsrc : link.nic.name === route?.dev));
  }

  get defaultLink(): Link | undefined {
    const route = this.routes.find(({ dst }) => dst === 'default');
    return this.links.find(({ nic }) => nic.name === route?.dev);
  }

  /** The routes that drop packets. Calico adds one on purpose, for the unused addresses of the node's own pods. */
  get droppingRoutes(): DroppingRoute[] {
    return this.routes
      .filter(({ type = '', protocol = '' }) => DROPPING_TYPES.includes(type) && !CALICO_PROTOCOLS.includes(protocol))
      .flatMap((route) => {
        const range = Range.parse(rangeOf(route));
        const drops = (address: string): boolean => !this.has(address) && this.routeTo(address) === route;
        return range ? [{ type: String(route.type), range, drops }] : [];
      });
  }

  /** The kernel takes the longest prefix, and then the lowest metric. */
  private routeTo(address: string): Route | undefined {
    const prefixOf = (route: Route): number => Range.of(rangeOf(route)).prefix;
    return this.routes
      .filter((candidate) => inRange(address, rangeOf(candidate)))
      .toSorted((a, b) => prefixOf(b) - prefixOf(a) || (a.metric ?? 0) - (b.metric ?? 0))[0];
  }
}

function rangeOf({ dst = '' }: Route): string {
  return dst === 'default' ? '0.0.0.0/0' : `${dst}${String(dst).includes('/') ? '' : '/32'}`;
}

/** Saved facts come from other people, so JSON in them may have any shape. */
export function objectsIn<T>(value: unknown): T[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'object' && item !== null) : [];
}

function nicOf({ ifname = '', mtu = 0, flags, linkinfo, addr_info }: Device): Nic {
  const addresses = objectsIn<NonNullable<Device['addr_info']>[number]>(addr_info).flatMap(({ local, prefixlen }) => {
    const range = Range.parse(`${local}/${prefixlen}`);
    return range ? [{ address: String(local), range: String(range) }] : [];
  });
  const { local: endpoint, port, link: underlay } = linkinfo?.info_data ?? {};
  const listed = Array.isArray(flags) ? flags : ['UP'];
  const state = !listed.includes('UP') ? 'down' : listed.includes('NO-CARRIER') ? 'no-carrier' : 'up';
  return { name: String(ifname), mtu, kind: linkinfo?.info_kind, state, addresses, endpoint, port, underlay };
}
