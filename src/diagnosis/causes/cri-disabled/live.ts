import { type LiveRule, onEach } from '../live-rule.js';

const CONFIG = '/etc/containerd/config.toml';
const DISABLED = /disabled_plugins.*["'.]cri["']/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    const setting = machine.quote(CONFIG, DISABLED);
    const complaint = machine.quote('journal kubelet', /unknown service runtime\.v1/);
    // Beside another runtime, or before its own restart, containerd does no harm by it.
    const isRefusing = machine.stateOf('containerd') === 'running' && !machine.servesCri;
    if (setting.length === 0) return undefined;
    const run = [`sed -i '/^ *disabled_plugins/d' ${CONFIG}`, 'systemctl restart containerd kubelet'];
    return {
      confidence: complaint.length > 0 && isRefusing ? 'certain' : 'possible',
      evidence: [...setting, ...complaint],
      fix: [{ on: machine.name, to: "Switch on containerd's interface for the kubelet.", run }],
    };
  });
