/** Replaces the short status shown beside a running step, such as "12 of 80 MiB". */
export type Note = (status: string) => void;

/** Reports the progress of long tasks to the user. Steps may run at the same time. */
export interface Progress {
  step<T>(title: string, work: (note: Note) => Promise<T>): Promise<T>;
  /** A line that stays on the screen. */
  say(line: string): void;
  /** Detail for the log file only. */
  log(text: string): void;
}

export const silentProgress: Progress = {
  step: (_title, work) => work(() => {}),
  say: () => {},
  log: () => {},
};
