import { certain, likely, type PostRule, possible, showing, unless } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { printed, nodes, pods } = post;
  // With workers, the taint is always listed, and the reason that they give is the cause.
  const named = printed(
    /0\/(\d{1,3}) nodes are available: \1 node\(s\) had (?:untolerated )?taint \{node-role\.kubernetes\.io\/(?:master|control-plane)/,
  );
  // Before 1.18 and since 1.34, the scheduler does not say which taint.
  const unnamed = printed(
    /0\/(\d{1,3}) nodes are available: \1 node\(s\) had (?:taints that|untolerated taint\(s\))|(?:PodToleratesNodeTaints \(1\)|0\/1 nodes are available: 1 PodToleratesNodeTaints)/,
  );
  const onlyControlPlanes = nodes.every(({ isReady, isControlPlane }) => isReady && isControlPlane) ? nodes : [];
  const taints = printed(/Taints: node-role\.kubernetes\.io\/(?:master|control-plane)/);
  // CoreDNS tolerates this taint, and so waits for another.
  const otherTaint = [
    ...showing(post, 'networkNotReady', 'dnsCrashes'),
    ...nodes.filter(({ isReady }) => !isReady),
    ...unnamed.filter(({ at }) => /coredns/.test(at.origin)),
  ];
  const pending = pods.filter(({ status }) => status === 'Pending');
  return (
    certain(unless(showing(post), named)) ??
    likely(unless(otherTaint, named)) ??
    likely(unless(otherTaint, unnamed), [...onlyControlPlanes, ...taints]) ??
    possible([...named, ...unless(otherTaint, unnamed)]) ??
    possible(unless([...otherTaint, ...printed(/nodes are available/)], pending), onlyControlPlanes)
  );
};
