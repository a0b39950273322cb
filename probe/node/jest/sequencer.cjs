// Wraps the project's sequencer, to run some files last.

const { inOrder, settings } = require("../session.cjs");

const own = require(settings.sequencer);

module.exports = inOrder(own.default ?? own, ({ path }) => path);
