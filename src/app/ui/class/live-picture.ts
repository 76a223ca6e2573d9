import { stepFailed } from '../../../util/errors.js';
import type { Context } from '../../actions/context.js';
import { labActions } from '../actions.js';
import { Monitor } from '../monitor.js';
import { LabReader } from '../reader.js';
import { type Cell, Session } from '../session.js';

// Each reading runs commands on every node, and a server has many seats.
const PAUSE_MS = 4000;

/** The picture, the matrix and the trace of `lab ui`. The seat is read only while a page shows them. */
export class LivePicture {
  readonly session: Session;
  private traces = 0;

  constructor(lab: string, context: Context) {
    const reader = new LabReader(lab, context);
    const monitor = new Monitor(() => reader.read(), { pauseMs: PAUSE_MS, onIdle: () => reader.close() });
    const actions = labActions(lab, reader, context);
    // The real error has paths of this server, and commands for the teacher.
    const trace: typeof actions.trace = (cell) =>
      actions.trace(cell).catch(() => {
        throw stepFailed('The trace did not work.', 'Check that both nodes answer, and try again.');
      });
    this.session = new Session(monitor, { ...actions, trace });
  }

  get isTracing(): boolean {
    return this.session.view().trace?.state === 'pending';
  }

  trace(cell: Cell): void {
    void this.session.trace(++this.traces, cell);
  }
}
