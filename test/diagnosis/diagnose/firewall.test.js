import test from 'ava';
import { parseIptables } from '../../../dist/diagnosis/facts/firewall/iptables.js';
import { parseNftables } from '../../../dist/diagnosis/facts/firewall/nftables.js';
import { blockerOf } from '../../../dist/diagnosis/facts/firewall/ruleset.js';

const PACKET = { protocol: 'udp', port: 8472, source: '192.168.56.22', destination: '192.168.56.21', inNic: 'eth1' };
const stopper = (tables) => blockerOf(tables, ['prerouting', 'input'], PACKET)?.text;

const IPTABLES = [
  ['a port in a range', 'ACCEPT', ['INPUT -p udp -m udp --dport 8000:9000 -j DROP'], 0],
  [
    'a port in a list',
    'ACCEPT',
    ['INPUT -p udp -m multiport --dports 53,8472 -j REJECT --reject-with icmp-port-unreachable'],
    0,
  ],
  ['another protocol', 'ACCEPT', ['INPUT -p tcp -m tcp --dport 8472 -j DROP']],
  ['an earlier accept', 'ACCEPT', ['INPUT -s 192.168.56.0/24 -j ACCEPT', 'INPUT -j DROP']],
  [
    'an accept of established traffic only',
    'ACCEPT',
    ['INPUT -m conntrack --ctstate RELATED,ESTABLISHED -j ACCEPT', 'INPUT -j DROP'],
    1,
  ],
  ['a negated NIC', 'ACCEPT', ['INPUT ! -i eth+ -j DROP']],
  ['a comment that looks like a rule', 'ACCEPT', ['INPUT -m comment --comment "no -p udp -j DROP" -j ACCEPT']],
  ['a match that is not modelled', 'ACCEPT', ['INPUT -m mark --mark 0x8000/0x8000 -j DROP']],
  ['a chain that is jumped to', 'ACCEPT', ['INPUT -j own', 'own -p udp -j DROP'], 1],
  ['a chain that returns', 'ACCEPT', ['INPUT -j own', 'own -j RETURN', 'own -j ACCEPT', 'INPUT -j DROP'], 3],
  ['a chain that calls itself', 'ACCEPT', ['INPUT -j own', 'own -j own']],
  ['an accept before the policy', 'DROP', ['INPUT -j own', 'own -p udp -m udp --dport 8472 -j ACCEPT']],
];

const saved = (policy, rules) =>
  `*filter\n:INPUT ${policy} [0:0]\n:own - [0:0]\n${rules.map((rule) => `-A ${rule}\n`).join('')}COMMIT\n`;

for (const [title, policy, rules, deciding] of IPTABLES) {
  test(`iptables: ${title} ${deciding === undefined ? 'lets the packet pass' : 'stops it'}`, (t) => {
    t.is(stopper(parseIptables(saved(policy, rules))), deciding === undefined ? undefined : `-A ${rules[deciding]}`);
  });
}

test('iptables: the policy applies if no rule matches', (t) => {
  t.is(stopper(parseIptables(saved('DROP', ['INPUT -p tcp -m tcp --dport 22 -j ACCEPT']))), '-P INPUT DROP');
});

const zoned = (open) => `table inet firewalld {
\tchain filter_INPUT {
\t\ttype filter hook input priority filter + 10; policy accept;
\t\tct state { established, related } accept
\t\tiifname "lo" accept
\t\tjump filter_INPUT_ZONES
\t\treject with icmpx admin-prohibited
\t}

\tchain filter_INPUT_ZONES {
\t\tiifname "eth1" goto filter_IN_public
\t}

\tchain filter_IN_public {
\t\t${open} counter packets 0 bytes 0 accept comment "drop nothing"
\t}
}`;

test('nftables: a zone stops the ports that it does not open', (t) => {
  t.is(stopper(parseNftables(zoned('tcp dport { 22, 8472 }'))), 'reject with icmpx admin-prohibited');
  t.is(stopper(parseNftables(zoned('udp dport 8000-9000'))), undefined);
});
