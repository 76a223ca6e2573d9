// One cluster at a time: they would starve each other on a small host.
export default { files: ['test/**/*.cluster.js'], serial: true, concurrency: 1, workerThreads: false, timeout: '15m' };
