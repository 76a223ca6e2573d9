import { requireRunning } from '../../actions/exercise.js';
import { labActions } from '../../ui/actions.js';
import { Monitor } from '../../ui/monitor.js';
import { LabReader } from '../../ui/reader.js';
import { servePage } from '../../ui/server.js';
import { type Arguments, wholeNumberOf } from '../options.js';
import type { Result } from '../result.js';
import { openLab } from '../with-lab.js';

/** Returns once the page is served. The server keeps the process alive. */
export async function ui(args: Arguments): Promise<Result> {
  const port = wholeNumberOf(args.port, '--port');
  const lab = await openLab(args);
  await requireRunning(lab);
  const reader = new LabReader(lab.name);
  const monitor = new Monitor(() => reader.read());
  const { url } = await servePage({ title: lab.name, monitor, actions: labActions(lab.name, reader), port });
  return {
    json: { ok: true, lab: lab.name, url },
    text: `Open this in a browser on this computer:\n\n  ${url}\n\nPress Ctrl-C to stop the server.`,
  };
}
