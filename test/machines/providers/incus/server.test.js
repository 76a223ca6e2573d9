import test from 'ava';
import { ignoringLateHeartbeat } from '../../../../dist/machines/providers/incus/server.js';

test('a member is offline only after a minute without a heartbeat', (t) => {
  const statusAfter = (age) =>
    ignoringLateHeartbeat({ status: 'Offline', message: `No heartbeat for ${age} (2026-01-01 10:00:00 +0000 UTC)` })
      .status;
  t.deepEqual(['25.625833938s', '1m3.5s', '2h0m1s'].map(statusAfter), ['Online', 'Offline', 'Offline']);
});
