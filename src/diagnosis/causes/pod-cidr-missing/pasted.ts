import { because, certain, likely, type PostRule, possible, showing, unless } from '../post-rule.js';

const UNASSIGNED =
  /pod cidr not assigned|no podCidr for node|missing required podSubnet field|required IPv4 PodCIDR not available/;

export const inPost: PostRule = (post) => {
  const { printed, written, ranges, init, circumstances } = post;
  const errors = printed(UNASSIGNED);
  const repairs = ranges.slices.filter(
    ({ text, line }) => /patch|edit/.test(text) && errors.every((error) => error.line < line),
  );
  const emptyCells = written(/^\S{1,63} <none>$/).filter(({ at }) => at.origin.includes('podCIDR'));
  const flannelDown = showing(post, 'flannelDown');
  return (
    certain(unless(repairs, errors)) ??
    possible(errors, repairs, because('The range was set manually later.')) ??
    likely(emptyCells, [...flannelDown, ...circumstances.flannel].slice(0, 1)) ??
    likely(
      unless(
        circumstances.podRangeGiven,
        init.filter(({ at }) => !at.text.includes('pod-network-cidr')),
      ),
      flannelDown,
      because('kubeadm was given no pod range, and flannel needs one.'),
    ) ??
    possible(emptyCells)
  );
};
