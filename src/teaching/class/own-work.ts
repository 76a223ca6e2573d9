// Finds what a student has added to a lab, so that a restore asks only when there is something to lose.

import path from 'node:path';
import * as z from 'zod';
import type { Lab } from '../../cluster/lab/lab.js';
import type { PlannedNode } from '../../config/plan/plan.js';
import { writeJson } from '../../util/files.js';
import { readDisposable } from '../../util/stored.js';
import { listOf } from '../../util/text.js';
import { withRunner } from '../scenarios/runner.js';

const MAX_LISTED = 4;

// Both scripts print one line for each item: the time in seconds, a space, and its name. Hidden files are mostly
// histories and caches.
const FILES = `find /home/*/ /root/ -mindepth 1 -name '.*' -prune -o ! -name exercise.txt -newermt "@$SINCE" -printf '%T@ %p\\n'`;
const KINDS =
  'namespaces,configmaps,secrets,pods,services,deployments,statefulsets,daemonsets,jobs,cronjobs,persistentvolumeclaims,ingresses,networkpolicies';
const OBJECTS = `ask get ${KINDS} --all-namespaces --no-headers \\
  -o 'custom-columns=:metadata.creationTimestamp,:metadata.namespace,:metadata.ownerReferences[0].kind,:kind,:metadata.name' |
  while read -r created namespace owner kind name; do
    case "$namespace/$owner/$name" in kube-*/* | lab-check/* | */kube-root-ca.crt) ;; */'<none>'/*) echo "$(date -d "$created" +%s) $kind $name" ;; esac
  done`;

const notesSchema = z.object({ faults: z.array(z.object({ from: z.number(), to: z.number() })) });
type Notes = z.infer<typeof notesSchema>;

export interface OwnWork {
  /** Files in home folders, and Kubernetes objects. */
  found: string[];
  /** The nodes, or the API, that did not answer. */
  unread: string[];
}

const notesFile = ({ dir }: Pick<Lab, 'dir'>): string => path.join(dir, 'course.json');

async function readNotes(lab: Lab): Promise<Notes | undefined> {
  return readDisposable(notesFile(lab), notesSchema);
}

export async function isMarkedForCourse(lab: Lab): Promise<boolean> {
  return (await readNotes(lab)) !== undefined;
}

export async function markForCourse(lab: Lab): Promise<void> {
  if (!(await isMarkedForCourse(lab))) await writeJson(notesFile(lab), { faults: [] });
}

/** What a scenario adds to the lab while `makeFault` runs does not count as the student's work. */
export async function recordFaultTime(lab: Lab, makeFault: () => Promise<unknown>): Promise<void> {
  const from = Math.floor(Date.now() / 1000);
  await makeFault();
  const earlier = (await readNotes(lab))?.faults ?? [];
  await writeJson(notesFile(lab), { faults: [...earlier, { from, to: Date.now() / 1000 }] });
}

export async function findOwnWork(lab: Lab, since: string): Promise<OwnWork> {
  if (!(await lab.isRunning())) return { found: [], unread: ['the stopped lab'] };
  const start = Math.floor(Date.parse(since) / 1000);
  const faults = (await readNotes(lab))?.faults ?? [];
  const isOwn = (time: number): boolean => time > start && !faults.some(({ from, to }) => from <= time && time <= to);
  return withRunner(lab, async (runner) => {
    const look = async (node: PlannedNode, script: string, source: string, suffix = ''): Promise<OwnWork> => {
      const { code, stdout } = await runner.attempt(node, script, { SINCE: String(start) });
      const items = [...stdout.matchAll(/^([\d.]+) (.+)$/gm)].filter(([, time]) => isOwn(Number(time)));
      return { found: items.map(([, , name]) => `${name}${suffix}`), unread: code === 0 ? [] : [source] };
    };
    const { nodes } = lab.plan;
    const looks = await Promise.all([
      look(nodes[0], OBJECTS, 'the Kubernetes API'),
      ...nodes.map((node) => look(node, FILES, node.name, ` on ${node.name}`)),
    ]);
    return { found: looks.flatMap(({ found }) => found), unread: looks.flatMap(({ unread }) => unread) };
  });
}

/** Words that follow "removes". Undefined if everything was read and no work was found. */
export function describeOwnWork({ found, unread }: OwnWork): string | undefined {
  const parts = [
    ...found.slice(0, MAX_LISTED),
    ...(found.length > MAX_LISTED ? [`${found.length - MAX_LISTED} more`] : []),
    ...(unread.length > 0 ? [`any work in ${listOf(unread, 'or')} (which could not be read)`] : []),
  ];
  return listOf(parts) || undefined;
}
