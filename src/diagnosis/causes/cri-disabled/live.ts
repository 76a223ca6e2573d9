import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const CONFIG = '/etc/containerd/config.toml';
const DISABLED = /disabled_plugins.*["'.]cri["']/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    const setting = machine.quote(CONFIG, DISABLED);
    const logged = machine.quote('journal kubelet', /unknown service runtime\.v1/);
    // The setting is harmless if another runtime is used, or until containerd restarts.
    const isRefusing = machine.stateOf('containerd') === 'running' && !machine.servesCri;
    if (setting.length === 0) return undefined;
    return {
      confidence: logged.length > 0 && isRefusing ? 'certain' : 'possible',
      evidence: [...setting, ...logged],
      fix: fix({ node: machine.name }),
    };
  });
