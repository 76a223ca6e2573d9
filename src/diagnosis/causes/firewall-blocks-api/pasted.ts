import { isByJoin } from '../../post/dials.js';
import { blocking } from '../../post/firewall.js';
import { certain, likely, type PostRule, unless } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { dials, circumstances } = post;
  const toApi = dials.filter(({ target, port }) => target === 'api' || (target === 'service' && port === 443));
  const blocked = unless(
    circumstances.firewallOff,
    toApi.filter(({ outcome }) => outcome === 'rejected' || outcome === 'timeout'),
  );
  // "No route to host" can come from a REJECT rule, but kubectl and kubelets also get it when a machine is gone.
  const rejected = blocked.filter(
    (dial) => dial.outcome === 'rejected' && (dial.target === 'service' || isByJoin(dial)),
  );
  return (
    certain(blocking(post, 'tcp', 6443)) ??
    likely(unless(circumstances.afterMove, rejected)) ??
    likely(blocked, circumstances.firewallOn) ??
    likely(
      blocked.filter(({ target }) => target === 'api'),
      circumstances.pingAnswered,
    )
  );
};
