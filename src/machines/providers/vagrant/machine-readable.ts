/** One line of `vagrant --machine-readable`. */
export interface VagrantEvent {
  /** The machine that it is about, or empty. */
  target: string;
  type: string;
  data: string[];
}

/** Undefined for the plain text that Vagrant and its plugins print in between. */
export function parseEvent(line: string): VagrantEvent | undefined {
  const [time = '', target = '', type, ...data] = line.replace(/\r$/, '').split(',');
  return /^\d+$/.test(time) && type ? { target, type, data: data.map(unescapeField) } : undefined;
}

export function parseEvents(output: string): VagrantEvent[] {
  return output.split('\n').flatMap((line) => parseEvent(line) ?? []);
}

/** The first field of each event of a type. */
export function valuesOf(events: VagrantEvent[], type: string): string[] {
  return events.filter((event) => event.type === type).map(({ data }) => data[0] ?? '');
}

/** What a message to the user says, in one line and without the machine's name. */
export function headline({ type, data }: VagrantEvent): string | undefined {
  if (type !== 'ui') return undefined;
  const lines = (data[1] ?? '').split('\n').map((line) => line.replace(/^(==>| {3}) \S+:/, '').trim());
  return lines.find(Boolean);
}

/** Vagrant leaves backslashes as they are, so the `\n` in `C:\labs\nodes` must not be read as a line break. */
function unescapeField(field: string): string {
  return field
    .replaceAll('%!(VAGRANT_COMMA)', ',')
    .replace(/\b[A-Za-z]:\\[^'"`]*(?=['"`])|\\[nr]/g, (match) => ({ '\\n': '\n', '\\r': '' })[match] ?? match);
}
