import { cause as apiserverWrongAdvertiseAddress } from './apiserver-wrong-advertise-address/index.js';
import { cause as brNetfilterOff } from './br-netfilter-off/index.js';
import type { Cause } from './cause.js';
import { cause as certExpired } from './cert-expired/index.js';
import { cause as certSanMissing } from './cert-san-missing/index.js';
import { cause as cgroupDriverMismatch } from './cgroup-driver-mismatch/index.js';
import { cause as cidrOverlap } from './cidr-overlap/index.js';
import { cause as clockSkew } from './clock-skew/index.js';
import { cause as cniBinariesMissing } from './cni-binaries-missing/index.js';
import { cause as cniNotInstalled } from './cni-not-installed/index.js';
import { cause as cniStaleBridge } from './cni-stale-bridge/index.js';
import { cause as cniStaleConfig } from './cni-stale-config/index.js';
import { cause as cniVersionMissing } from './cni-version-missing/index.js';
import { cause as cniWrongInterface } from './cni-wrong-interface/index.js';
import { cause as controlPlaneIpChanged } from './control-plane-ip-changed/index.js';
import { cause as controlPlaneTaint } from './control-plane-taint/index.js';
import { cause as corednsLoop } from './coredns-loop/index.js';
import { cause as criDisabled } from './cri-disabled/index.js';
import { cause as dnsUpstreamUnreachable } from './dns-upstream-unreachable/index.js';
import { cause as duplicateNodeIdentity } from './duplicate-node-identity/index.js';
import { cause as firewallBlocksApi } from './firewall-blocks-api/index.js';
import { cause as firewallBlocksOverlay } from './firewall-blocks-overlay/index.js';
import { cause as forwardPolicyDrop } from './forward-policy-drop/index.js';
import { cause as hostonlyRangeRefused } from './hostonly-range-refused/index.js';
import { cause as ipForwardOff } from './ip-forward-off/index.js';
import { cause as joinTokenExpired } from './join-token-expired/index.js';
import { cause as kubeProxyBroken } from './kube-proxy-broken/index.js';
import { cause as kubeconfigMissing } from './kubeconfig-missing/index.js';
import { cause as kubeconfigStale } from './kubeconfig-stale/index.js';
import { cause as kubeletWrongNodeIp } from './kubelet-wrong-node-ip/index.js';
import { cause as legacyPackageRepo } from './legacy-package-repo/index.js';
import { cause as mtuMismatch } from './mtu-mismatch/index.js';
import { cause as nicDown } from './nic-down/index.js';
import { cause as nodeUndersized } from './node-undersized/index.js';
import { cause as podCidrMismatch } from './pod-cidr-mismatch/index.js';
import { cause as podCidrMissing } from './pod-cidr-missing/index.js';
import { cause as proxyInterceptsClusterTraffic } from './proxy-intercepts-cluster-traffic/index.js';
import { cause as serviceRouteMissing } from './service-route-missing/index.js';
import { cause as swapEnabled } from './swap-enabled/index.js';
import { cause as tooManyNameservers } from './too-many-nameservers/index.js';
import { cause as virtualizationUnavailable } from './virtualization-unavailable/index.js';
import { cause as vxlanChecksumOffload } from './vxlan-checksum-offload/index.js';

/** Roughly the most often met first, which is the order of findings that are equally sure. */
export const CAUSES: Cause[] = [
  kubeletWrongNodeIp,
  tooManyNameservers,
  hostonlyRangeRefused,
  virtualizationUnavailable,
  cniWrongInterface,
  cgroupDriverMismatch,
  certExpired,
  legacyPackageRepo,
  corednsLoop,
  dnsUpstreamUnreachable,
  kubeconfigMissing,
  nodeUndersized,
  brNetfilterOff,
  cniBinariesMissing,
  vxlanChecksumOffload,
  duplicateNodeIdentity,
  swapEnabled,
  podCidrMissing,
  cidrOverlap,
  cniVersionMissing,
  controlPlaneIpChanged,
  proxyInterceptsClusterTraffic,
  apiserverWrongAdvertiseAddress,
  criDisabled,
  controlPlaneTaint,
  ipForwardOff,
  kubeProxyBroken,
  firewallBlocksOverlay,
  kubeconfigStale,
  podCidrMismatch,
  mtuMismatch,
  clockSkew,
  certSanMissing,
  forwardPolicyDrop,
  cniNotInstalled,
  cniStaleBridge,
  joinTokenExpired,
  serviceRouteMissing,
  cniStaleConfig,
  firewallBlocksApi,
  nicDown,
];
