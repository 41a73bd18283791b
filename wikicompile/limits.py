"""Every limit on input. Each is far above real use, and low enough to refuse within a second."""

REVISIONS = 300  # of one page, that are searched for who did something
PAGE_BYTES = 4 * 1024 * 1024  # twice what a default MediaWiki stores
PROPOSAL_BYTES = 128 * 1024
NESTING = 20  # of bullets, clauses, brackets and quotations
SERIES = 500  # things that one sentence lists
READINGS = 32  # of one stretch of words
DIGITS = 15  # so that a JSON reader in any language keeps an id exact
STEPS = 100_000  # loop turns, instructions run and spaces touched, in one proposal
SPACES = 100_000
MAP_SPACES = 400  # a larger board is drawn collapsed
