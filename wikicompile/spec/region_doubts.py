"""Finds the unread sentences that may change what a region holds, or what a phase does to it."""

import re

from wikicompile.spec.model import Region, Sentence, Spec

_SOME_SPACES = re.compile(r"\bspaces?\b|\d")
_OF_A_PLAYER = re.compile(r"\b(?:players?|someone|anyone|whoever|they)\b")
_ADVERBS = r"(?:(?:also|not|never|now|still|too|no longer|does|do|additionally|all|both) )*"
_LIES_IN = (
    rf"\b(?:(?:is|are|isn't|aren't|lies?|counts?|becomes?) {_ADVERBS}(?:as |considered |to be )*"
    r"(?:in|inside|within|outside(?: of)?|(?:a )?parts? of|(?:added|excluded|removed) \w+)"
    r"|belongs? to|makes? up|forms?|joins?) (?:the )?"
)
_HOLDS = (
    rf" {_ADVERBS}(?:contain|include|exclude|consist|comprise|cover|extend|hold|span|grow|shrink"
    r"|gain|lose|has|is|is made)s?\b(?: \w+){0,3}"
    r" (?:spaces?(?: \w+){0,4} -?\d|(?:every|all|any) (?:\w+ ){0,2}spaces?|-?\d+ (?:to|through) )"
)
_LIKEWISE = re.compile(r"^(?:so (?:is|are|do|does)|as (?:is|are)|and|also|except|but not) .*\d")
_EDGES = re.compile(r"\b(?:edges?|successors?|seal\w*)\b")
_SPARES = re.compile(
    r"\b(?:never|except|exempt|kept|keeps?|stays?|remains?|spared)\b|not (?:be )?(?:remov|los|seal)"
)


def note_doubts(spec: Spec) -> None:
    unread = spec.unread_in_force() if spec.regions else []
    about_spaces = [
        (each, lowered)
        for each in unread
        if _SOME_SPACES.search(lowered := each.sentence.lower()) or _EDGES.search(lowered)
    ]
    for region in spec.regions:
        name, rules = region.name.lower(), {region.rule, *(each.rule for each in region.basis)}
        region.unread = [
            each.sentence
            for each, lowered in about_spaces
            if (name in lowered or each.rule in rules) and _bears_on(region, each, lowered)
        ]


def _bears_on(region: Region, unread: Sentence, lowered: str) -> bool:
    if region.sealed_each_phase and _EDGES.search(lowered) and _SPARES.search(lowered):
        return True
    name = re.escape(region.name.lower())
    if unread.rule == region.rule:
        name += "|it|region"
        if _LIKEWISE.search(lowered):
            return True
    if lying := re.search(rf"{_LIES_IN}(?:{name})\b", lowered):
        subject = lowered[: lying.start()].rpartition(", ")[2]
        if not _OF_A_PLAYER.search(subject):
            return True
    # "A part of it holds spaces 1 to 5" is about that part.
    return bool(re.search(rf"(?<!of )(?<!of the )\b(?:{name}){_HOLDS}", lowered))
