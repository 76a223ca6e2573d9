import type { Line } from './lines.js';

const EVENT = /\b(?:Normal|Warning) ([A-Z]\w+) /;

/** The stages of a pod's start. A later one shows that an earlier one was passed in the end. */
const STAGES = [
  /^FailedScheduling$/,
  /^(?:Scheduled|NetworkNotReady|FailedMount)$/,
  /^FailedCreatePodSandBox$/,
  /^(?:Pulling|Pulled|Created|Started|Unhealthy|BackOff)$/,
];

interface Progress {
  stage: number;
  /** Seconds since it was last seen. */
  age?: number;
}

/** Removes the events that no longer apply to a pod, such as a wait for a node to become Ready. */
export function withoutOldEvents(lines: Line[]): Line[] {
  const furthest = new Map<string, Progress>();
  const isOld = new Set<Line>();
  let entry: Line[] = [];
  for (const line of lines.toReversed()) {
    entry.push(line);
    const reason = EVENT.exec(line.text)?.[1];
    if (reason) {
      // `kubectl get events` names the pod on each line, and `describe` lists one pod's under a heading.
      const pod = /\bpod\/(\S+)/.exec(line.text)?.[1] ?? '';
      const event = { stage: STAGES.findIndex((stage) => stage.test(reason)), age: ageOf(line.text) };
      const later = furthest.get(pod);
      if (later && isOvertaken(event, later)) for (const part of entry) isOld.add(part);
      else if (event.stage > (later?.stage ?? -1)) furthest.set(pod, event);
    } else if (line.isCommand || /^(?:Events:|Name: )/.test(line.text)) {
      furthest.delete('');
    }
    if (reason || line.startsEntry) entry = [];
  }
  return lines.filter((line) => !isOld.has(line));
}

function isOvertaken(event: Progress, later: Progress): boolean {
  return event.stage >= 0 && later.stage > event.stage && (event.age ?? Number.POSITIVE_INFINITY) >= (later.age ?? 0);
}

function ageOf(text: string): number | undefined {
  const age = /(?:^| )(?=\d)(?:(\d{1,4})d)?(?:(\d{1,4})h)?(?:(\d{1,4})m)?(?:(\d{1,4})s)? /.exec(text.slice(0, 60));
  return age
    ? [86_400, 3600, 60, 1].reduce((sum, unit, index) => sum + unit * Number(age[index + 1] ?? 0), 0)
    : undefined;
}
