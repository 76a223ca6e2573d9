import test from 'ava';
import { Range } from '../../dist/util/range.js';

test('a range of either family drops its host bits, and counts from its first address', (t) => {
  t.is(`${Range.of('10.244.3.7/16')}`, '10.244.0.0/16');
  t.is(`${Range.of('FD00:0244:0:1::5/56')}`, 'fd00:244::/56');
  t.deepEqual([Range.of('10.96.0.0/12').at(266), Range.of('fd00:96::/112').at(10)], ['10.96.1.10', 'fd00:96::a']);
  t.deepEqual(Range.of('10.0.0.0/16').withPrefix(24).series(2).map(String), ['10.0.0.0/24', '10.0.1.0/24']);
});

test('text that programs read in different ways is not a range', (t) => {
  for (const text of ['010.0.0.0/8', '10.0/8', '10.0.0.0/33', '10.0.0.0', 'fd00::/64'])
    t.falsy(Range.parse(text), text);
  for (const text of ['10.0.0.0/8', 'fd00::/129', 'fe80::1%eth0/64']) t.falsy(Range.parse(text, 6), text);
});

test('ranges of different families never overlap', (t) => {
  t.false(Range.of('::/0').overlaps(Range.of('0.0.0.0/0')));
  t.deepEqual(
    ['10.0.2.15', '10.0.3.0', '::a00:20f', 'w1'].map((text) => Range.of('10.0.2.0/24').has(text)),
    [true, false, false, false],
  );
});

test('a netmask converts in both directions', (t) => {
  t.is(Range.of('192.168.56.0/21').netmask, '255.255.248.0');
  t.is(`${Range.parseWithNetmask('192.168.57.1', '255.255.248.0')}`, '192.168.56.0/21');
  t.falsy(Range.parseWithNetmask('192.168.57.1', '255.0.255.0'));
});
