import { clocksIn, expiriesIn } from '../../post/dates.js';
import { certain, likely, type PostRule, showing } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { printed, written, circumstances } = post;
  const expired = printed(/not yet valid: current time .{10,40}? is after/);
  const [now] = clocksIn(post);
  return (
    certain(expired.filter(({ at }) => !/pull|registry|webhook|\/v2\/|ingress/i.test(at.text))) ??
    certain(
      printed(/existing bootstrap client certificate .{0,40}?is expired|the certificate has expired: NotBefore/),
    ) ??
    certain(written(/^(?:admin\.conf|apiserver\S{0,16}) .{12,30} UTC <invalid>/)) ??
    likely(
      expiriesIn(post).filter(({ time }) => now && time < now.time),
      now ? [now] : [],
    ) ??
    likely(showing(post, 'certificateDates', 'unauthorized'), circumstances.aYearOld)
  );
};
