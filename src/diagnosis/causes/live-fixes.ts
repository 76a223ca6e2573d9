// Steps that several causes' fixes share.

import { ADMIN_CONF } from '../../config/node-paths.js';
import { shellQuote } from '../../util/text.js';
import type { Block } from '../facts/firewall/index.js';
import { userKubeconfig } from '../facts/view/certificates.js';
import type { Cluster } from '../facts/view/cluster.js';
import type { Machine } from '../facts/view/machine.js';
import type { Evidence, Step } from './finding.js';

export const RESTART_KUBELET = 'systemctl restart kubelet';
export const RESTART_API_SERVER = 'pkill -x kube-apiserver';

export function restartCoreDns({ admin }: Cluster): Step {
  return {
    on: admin,
    to: 'Start CoreDNS anew, since a pod keeps the resolvers that it was given.',
    run: ['kubectl -n kube-system delete pods --selector k8s-app=kube-dns'],
  };
}

export function copyAdminConf(machine: Machine): Step {
  const [home, config] = [machine.read('home'), userKubeconfig(machine)].map(shellQuote);
  return {
    on: machine.name,
    to: "Give the user this cluster's kubeconfig.",
    run: [`mkdir -p ${home}/.kube`, `cp ${ADMIN_CONF} ${config}`, `chown -R --reference ${home} ${home}/.kube`],
  };
}

/** The lines of sysctl's files that switch a setting off, and the step that switches it on for good. */
export function sysctlOn(machine: Machine, key: string, first: string[] = []): { evidence: Evidence[]; step: Step } {
  const name = key.slice(key.lastIndexOf('.') + 1);
  const culprits = machine
    .lines('sysctl-files')
    .map((line) => line.split(':'))
    .filter(([, setting = '']) => new RegExp(`[./]${name}\\s*=\\s*0`).test(setting));
  const files = [...new Set(culprits.map(([file = '']) => shellQuote(file)))];
  return {
    evidence: culprits.map(([file = '', setting = '']) => machine.saw(file, setting)),
    step: {
      on: machine.name,
      to: 'Switch it on, now and at every boot.',
      run: [
        ...first,
        ...files.map((file) => `sed -i --follow-symlinks '/[./]${name} *= *0/d' ${file}`),
        `echo '${key} = 1' >>/etc/sysctl.d/99-kubernetes.conf`,
        `sysctl -w ${key}=1`,
      ],
    },
  };
}

/** `match` is in the words of iptables. */
export function openFirewall({ machine, shownBy, text, isPolicy, direction }: Block, ...matches: string[]): Step[] {
  const table = /^nft list table (.*)/.exec(shownBy)?.[1];
  const run = table
    ? [`nft --handle list table ${table}`, `nft delete rule ${table} <chain> handle <number>`]
    : isPolicy
      ? matches.map((match) => `iptables -I ${direction} ${match} -j ACCEPT`)
      : [`${shownBy.replace(/ -S$/, '')} ${text.replace(/^-A/, '-D')}`];
  return [
    { on: machine.name, to: 'Let the traffic through.', run },
    {
      on: machine.name,
      to: 'Find what loads the firewall at boot, and make the same change there.',
      run: [
        "grep -rlisE 'iptables|nft ' /etc/systemd/system /etc/rc.local /etc/iptables /etc/nftables.conf",
        'systemctl is-enabled ufw firewalld nftables',
      ],
    },
  ];
}
