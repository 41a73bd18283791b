"""Small pieces of English for messages."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def singular(noun: str) -> str:
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    if noun.endswith(("sses", "xes", "ches", "shes")):
        return noun[:-2]
    return noun if noun.endswith("ss") else noun.removesuffix("s")


def listed(names: Iterable[str], most: int = 8, joint: str = "and") -> str:
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    return f" {joint} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def ranges(ids: Iterable[int], most: int = 12) -> str:
    """Such as “-5 to -3, 7 and 10–12”."""
    runs: list[list[int]] = []
    for number in sorted(ids):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return listed((span_of(first, last) for first, last in runs), most)


def span_of(first: int, last: int) -> str:
    if first == last:
        return str(first)
    return f"{first} to {last}" if first < 0 else f"{first}–{last}"


def quoted(text: str, most: int = 60) -> str:
    line = " ".join(text.split())
    return f"“{line if len(line) <= most else line[: most - 1].rstrip() + '…'}”"


def is_name(text: str) -> bool:
    """Whether it looks like a title, and not like a sentence or a phrase."""
    words = text.split()
    is_capitalised = all(word[0].isupper() or len(word) < 5 for word in words)
    return bool(words) and is_capitalised and words[-1][0].isupper() and text[-1].isalnum()
