import { Range } from '../../util/range.js';
import { FLANNEL_DEFAULT, isNat } from './address.js';
import { machinesOf } from './hosts.js';
import type { Observed } from './observed.js';
import { pattern } from './patterns.js';
import { isPodNetworkPod, podNetworksOf } from './pod-networks.js';
import type { Quote } from './search.js';

/** VirtualBox's range for a second NIC. */
const HOST_ONLY = Range.of('192.168.56.0/21');

const FIREWALL = /firewalld?|\bufw\b/;
const OFF = /disabled?|stop(?:ped)?|inactive|\boff\b|not running|masked|removed/;

function isOff({ written }: Observed, thing: RegExp): Quote[] {
  return written(
    pattern`(?:\bno|without|${OFF}) (?:\w{1,9},? ){0,3}${thing}|${thing}(?:[ ,]{1,2}\w{1,9}){0,4}:? ${OFF}`,
  ).filter(({ text }) => !/(?:not|n't|never) (?:yet )?(?:disable|stop|turn)|please disable/i.test(text));
}

/** Facts that make several causes more or less likely, but prove nothing. */
const CIRCUMSTANCES = {
  natNic: ({ written, hosts }) => [
    ...machinesOf(hosts).filter(({ address }) => isNat(address) || HOST_ONLY.contains(address)),
    ...written(
      /vagrant|virtual ?box|host-only|\b(?:two|2|multiple|second) (?:network )?(?:nic|adapter|interface)s?\b|10\.0\.2\.15/,
    ),
  ],
  oneNode: ({ written, printed }) => [
    ...written(
      /\b(?:single|one)[ -](?:\w{1,9} ){0,2}(?:node|machine|vm|host|server)(?: cluster| setup|[.,]| with)|all-in-one|minikube/,
    ),
    ...printed(/\b0\/1 nodes are available/),
  ],
  firewallOn: ({ printed, written }) => [
    ...printed(/firewalld is active|reject-with icmp-(?:host|admin)-prohibited|UFW BLOCK|_REJECT: IN=/),
    ...written(
      pattern`${FIREWALL} (?:is )?(?:on|enabled|active|running)\b|^Status: active|firewall-cmd --state running|^public \(active\)|is-active firewalld active|firewalld\.service.{0,99} .{0,150} Active: active`,
    ),
  ],
  firewallOff: (seen) => [...isOff(seen, FIREWALL), ...seen.written(/^Status: inactive/)],
  /** It has a firewall outside the machines. */
  cloud: ({ written }) =>
    written(/security group|\b(?:aws|ec2|gcp|gce|azure|oci|openstack)\b|oracle cloud|google cloud/),
  pingAnswered: ({ written }) =>
    written(/\bping\w{0,3} (?:(?!n't|not|fail)[^.\n]){0,40}\b(?:works?|fine|ok|succe)|\bcan ping|\b0% packet loss/),
  /** Its firewall is on unless someone turns it off. */
  redHat: ({ written }) => written(/centos|\brhel|red ?hat|fedora|rocky|alma ?linux|oracle linux/),
  docker: ({ written }) => written(/\bdocker\b(?!\.io\/)/),
  containerd: ({ written }) => written(/containerd/),
  flannel: ({ podNetworks }) => podNetworks.filter(({ podNetwork }) => podNetwork === 'flannel'),
  swapOff: (seen) => [...isOff(seen, /swap/), ...seen.written(/swapoff -a/)],
  afterReboot: ({ written }) =>
    written(
      /reboot|power (?:cut|outage|failure)|vagrant (?:halt|reload)|restart(?:ed|ing)? (?:of )?(?:the |my )?(?:vm|machine|server|host|laptop|master)|next (?:morning|day)/,
    ),
  afterReset: ({ written }) =>
    written(/kubeadm reset|\breset\b(?! by)|re-?install|re-?init|rebuil[td]|switch(?:ed|ing) (?:from|to)/),
  afterMove: ({ written }) =>
    written(
      /\bDHCP\b(?! src)|dynamic (?:ip|address)|\bold (?:ip|address)|(?:\bip|address)\w{0,2},? (?:\w{1,9} ){0,4}chang(?:ed|es)|changed (?:\w{1,9} ){0,4}(?:ip|address|network)|(?:new|different|another) (?:ip|address|wi-?fi|router|network)\b/,
    ),
  aYearOld: ({ written, nodes }) => [
    ...written(/\b(?:a|one|1) year\b|\b365 days/),
    ...nodes.filter(({ text }) => / (?:3[6-9]\dd|[4-9]\d\dd|\d+y\w*) /.test(text)),
  ],
  cloned: ({ written }) => written(/\bclon(?:ed?|es|ing)\b(?! http| the repo)|(?:vm|same) (?:template|image)/),
  portAnswers: ({ written }) =>
    written(
      /\b(?:telnet|nc|netcat)\b(?:(?!n't|not|fail).){0,50}\b(?:connects|works|succeed|open|fine)|Connected to <ip>|port \[tcp\/.{1,12}\] succeeded/,
    ),
  podNetworkListed: ({ pods }) => pods.filter(isPodNetworkPod),
  podNetworkApplied: ({ podNetworks }) => podNetworks,
  interfacePinned: ({ written }) => written(/--iface(?:-regex)?[= ]"?(?!eth0|enp0s3)\w|IP_AUTODETECTION_METHOD/),
  fromPod: ({ dials }) => dials.filter(({ target }) => target === 'service' || target === 'pod'),
  flannelRunning: ({ pods }) => pods.filter((pod) => pod.isReady && podNetworksOf(pod).includes('flannel')),
  podRangeGiven: ({ ranges }) => [...ranges.pods, ...ranges.slices],
  rangesAgree: ({ ranges, podNetworks }) => {
    const isFlannel = podNetworks.some(({ podNetwork }) => podNetwork === 'flannel');
    const cni = ranges.cni.at(-1)?.range ?? (isFlannel ? FLANNEL_DEFAULT : undefined);
    return ranges.pods.slice(-1).filter(({ range }) => cni?.overlaps(range) ?? true);
  },
  advertisesOwnAddress: ({ hosts }) =>
    hosts.advertised.filter(({ address, text }) => !isNat(address) && /advertise/i.test(text)),
  /** The release that began to check CNI configs, while flannel's manifest still had no version. */
  kubernetes116: ({ written }) => written(/(?<![\d.])v?1\.16\b/),
  serviceRulesPresent: ({ printed }) =>
    printed(/default\/kubernetes:https.{0,120}(?:DNAT|KUBE-S[VE])|KUBE-SVC-NPX46M4PTMTKRN6Y/),
} satisfies Record<string, (seen: Observed) => Quote[]>;

export type Circumstance = keyof typeof CIRCUMSTANCES;

export function circumstancesIn(seen: Observed): Record<Circumstance, Quote[]> {
  const entries = Object.entries(CIRCUMSTANCES).map(([name, find]) => [name, find(seen)]);
  return Object.fromEntries(entries);
}
