from wikicompile.cli import start

start()
