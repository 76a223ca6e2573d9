import { createContext } from '../../actions/context.js';
import { requireRunning } from '../../actions/exercise.js';
import { type LabChoice, openLab } from '../../actions/with-lab.js';
import { labActions } from '../../ui/actions.js';
import { Monitor } from '../../ui/monitor.js';
import { LabReader } from '../../ui/reader.js';
import { servePage } from '../../ui/server.js';
import { contextFrom } from '../context.js';
import { integerOf } from '../options.js';
import type { Result } from '../result.js';

/** Returns when the page is served. The server keeps the process alive. */
export async function ui(args: LabChoice & { port?: string }): Promise<Result> {
  const port = integerOf(args.port, '--port');
  // The page shows its own progress.
  const context = createContext({ timeoutScale: contextFrom().timeoutScale });
  const lab = await openLab(args, context);
  await requireRunning(lab);
  const reader = new LabReader(lab.name, context);
  const monitor = new Monitor(() => reader.read());
  const { url } = await servePage({ title: lab.name, monitor, actions: labActions(lab.name, reader, context), port });
  return {
    json: { ok: true, lab: lab.name, url },
    text: `Open this in a browser on this computer:\n\n  ${url}\n\nPress Ctrl-C to stop the server.`,
  };
}
