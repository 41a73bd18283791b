"""Words for what an instruction was understood to name, so that a misreading shows."""

from collections import Counter

from wikicompile.engine.find.passage import Passage
from wikicompile.language.wording import counted, listed, quoted
from wikicompile.proposal.syntax.places import Edge
from wikicompile.wikitext.inline import plain


def passages(found: list[Passage]) -> str:
    """Such as “the sentence “Ties fail.””, and ““4” 3 times”."""
    if (
        len(found) > 1
        and len({plain(each.text).casefold() for each in found}) == 1
        and found[0].unit != "column"
    ):
        return f"{_passage(found[0])} {len(found)} times"
    return listed(map(_passage, found), 3)


def _passage(found: Passage) -> str:
    table = found.layout.table_at(found.span.start)
    match found.unit:
        case "text":
            return quoted(plain(found.text))
        case "column" if table and table.head:
            return f"the column {quoted(plain(table.head.texts()[found.column]))}"
        case "row" if table:
            return f"the row {quoted(' | '.join(map(plain, table.row_at(found.span).texts())), 40)}"
        case "list" | "table":
            return f"the {found.unit}"
    return f"the {found.unit} {quoted(plain(found.text).lstrip('*# '), 40)}"


def rules(found: list[Passage]) -> str:
    return listed(dict.fromkeys(each.rule.path for each in found))


def position(found: list[Passage], edge: Edge) -> str:
    where = edge if edge in ("before", "after") else f"at the {edge} of"
    return f"{where} {f'{passages(found)} in ' * (found[0].unit != 'rule')}{rules(found)}"


def what_goes(found: Passage) -> str:
    """Such as “2 sentences and 1 table go”."""
    layout = found.layout
    prose = [span for span in layout.sentences if layout.block_at(span.start).kind == "prose"]
    counts = +Counter(
        {"sentence": len(prose), "list item": len(layout.items), "table": len(layout.tables)}
    )
    if not counts:
        return "it had none"
    return (
        f"{listed(counted(n, noun) for noun, n in counts.items())}"
        f" {'goes' if counts.total() == 1 else 'go'}"
    )
