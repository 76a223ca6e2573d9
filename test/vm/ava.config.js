// The steps by hand cost three more boots, and run only on request.
const byHand = process.env.LAB_TEST_BY_HAND ? [] : ['!test/vm/by-hand.vm.js'];

// One VM at a time: each takes all that two cores have to give.
export default { files: ['test/vm/*.vm.js', ...byHand], concurrency: 1, serial: true, failFast: true, timeout: '30m' };
