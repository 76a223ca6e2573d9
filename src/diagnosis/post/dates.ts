import type { Match, Search } from './search.js';

export interface Moment extends Match {
  /** In milliseconds. */
  time: number;
}

/** What `date` and timedatectl printed. Only UTC, since the names of other zones are ambiguous. */
export function clocksIn({ written }: Search): Moment[] {
  return [
    ...written(/^\w{3} (\w{3} \d\d? \d\d:\d\d:\d\d (?:[AP]M )?(?:UTC|GMT) \d{4})$/),
    ...written(
      /^\w{3} (\d\d \w{3} \d{4} \d\d:\d\d:\d\d (?:[AP]M )?(?:UTC|GMT))$|Universal time: \w{3} ([\d-]{10} [\d:]{8} UTC)/,
    ),
  ].flatMap(asMoment);
}

/** The expiry dates of certificates, as openssl prints them. */
export function expiriesIn({ written }: Search): Moment[] {
  return written(/Not ?After ?[=:] ?(\w{3} \d\d? \d\d:\d\d:\d\d \d{4} GMT)/).flatMap(asMoment);
}

function asMoment(match: Match): Moment[] {
  const time = Date.parse(match.groups.join(''));
  return Number.isNaN(time) ? [] : [{ ...match, time }];
}
