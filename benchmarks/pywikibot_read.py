"""What a keeper's own script would do to learn that nothing is to be done: API TITLE..."""

import sys

import pywikibot

pywikibot.config.minthrottle = pywikibot.config.put_throttle = 0
site = pywikibot.Site(url=sys.argv[1])
pages = site.preloadpages(pywikibot.Page(site, title) for title in sys.argv[2:])
assert all(page.text for page in pages)
