import type { Match, Search } from './search.js';

/** Each has the groups protocol, first port and last port. */
const FORMS = [
  /(tcp|udp).{0,20}?dport (\d{1,5})(?:[:-](\d{1,5}))?(?!\d).{0,60}?(?:DROP|REJECT)/, // iptables -S, nft
  /(?:DROP|REJECT).{0,100}?(tcp|udp) dpts?:(\d{1,5})(?::(\d{1,5}))?/, // iptables -L
  /(?:UFW BLOCK|REJECT:).{0,300}?PROTO=(tcp|udp) SPT=\d{1,5} DPT=(\d{1,5})/, // the kernel's log
];

/** The firewall rules, and the packets that a firewall logged, that stop any of these ports. */
export function blocking({ printed }: Search, protocol: 'tcp' | 'udp', ...ports: number[]): Match[] {
  return FORMS.flatMap(printed).filter(({ groups: [blocked = '', first, last], text }) => {
    const isCovered = (port: number): boolean => Number(first) <= port && port <= Number(last || first);
    // Calico drops tunnel packets that are not from its own nodes, and kube-proxy rejects Services without pods.
    return blocked.toLowerCase() === protocol && ports.some(isCovered) && !/cali[:-]|KUBE-|has no endpoints/.test(text);
  });
}
