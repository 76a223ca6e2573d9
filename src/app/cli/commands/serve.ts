import pLimit from 'p-limit';
import { silentProgress } from '../../../util/progress.js';
import { createContext } from '../../actions/context.js';
import { SEATS_AT_ONCE } from '../../actions/on-seats.js';
import { runSeatJob } from '../../actions/seat-jobs.js';
import { ownCertificateFile } from '../../ui/class/certificate.js';
import { Classroom } from '../../ui/class/classroom.js';
import type { JobRunner } from '../../ui/class/job-queue.js';
import { serveClass } from '../../ui/class/server.js';
import { linkOf, planSite, type SiteOptions } from '../../ui/class/site.js';
import { linksOf } from '../../ui/class/teacher-routes.js';
import { contextFrom } from '../context.js';
import { handoutsInFolder } from '../handouts.js';
import { integerOf } from '../options.js';
import type { Result } from '../result.js';

/** Returns when the pages are served. The server keeps the process alive. */
export async function serve(args: Omit<SiteOptions, 'port'> & { port?: string }): Promise<Result> {
  const port = integerOf(args.port, '--port');
  const { timeoutScale, progress } = contextFrom();
  // The pages show the progress, and each seat has a log.
  const context = createContext({ timeoutScale, progress: { ...silentProgress, say: progress.say } });
  const runner: JobRunner = {
    run: (seat, job, note) => runSeatJob(seat, job, note, context),
    turns: pLimit(SEATS_AT_ONCE),
  };
  const classroom = await Classroom.read(runner, context);
  const site = await planSite({ ...args, port }, classroom.seating.address);
  // Nobody can answer a question here. A handout that the teacher has edited is kept as a copy.
  const { url } = await serveClass(classroom, site, handoutsInFolder({ force: true }));
  const { fingerprint } = site;
  const teacher = linkOf(url, classroom.access.teacher);
  const paragraphs = [
    `Your page is below. It has the students' links. Do not show this address to students.\n\n  ${teacher}`,
    `Students open their link, or type their code at ${url.href}`,
    fingerprint &&
      `Browsers warn about the certificate that lab made (${ownCertificateFile()}). Its SHA-256 fingerprint is:\n\n  ${fingerprint}`,
    'Press Ctrl-C to stop the server. The links work again when you start it again.',
  ];
  return {
    json: { ok: true, url: url.href, teacher, fingerprint, seats: linksOf(classroom, url) },
    text: paragraphs.filter(Boolean).join('\n\n'),
  };
}
