"""Games of any size, grown from the example, to which its proposals still apply."""

from itertools import product
from pathlib import Path
from random import Random

EXAMPLE = Path(__file__).parent.parent / "fixtures" / "cycle15"
SPACES_PER_DISTRICT = 200
_FIRST_ID = 1000  # above the example's ids; those that its proposals create start at 666000

_SYLLABLES = "al bar cor dun el fen gor hal ith jor kel lum mor nev or pel quo ran sil tor".split()
_TERRAINS = "Bog Ford Forge Grove Mine Shrine Tower Well".split()
_TOPICS = "Duels Elections Festivals Guilds Harvests Loans Markets Offices Taxes Tolls".split()
_EFFECTS = (
    "When a player lands on a {type} space, they gain {n} {item}.",
    "A player who passes through one loses {n} Crystals.",
    "Landing on or passing through one deals {n} damage.",
    "When a player lands on a {type} space, they are sent to space {id}.",
    "When a player lands on a {type} space, they may swap {n} {item} with any player behind them.",
)
_PROSE = (
    "Once per phase, a player in {district} may pay {n} {item} to call a vote in #game-actions.",
    "The vote lasts for {n} days, and passes if ''more than half'' of the votes are in favour.",
    "A tie is broken by the player who has stood in {district} the longest.",
    "No player may do this twice in a row, unless [[#{district}|the district's rule]] allows it.",
    "Whoever holds the '''Seal of {district}''' keeps the record, and may correct it at any time.",
    "If the record is lost, each player is taken to have {n} {item}.",
)
_NOTES = (
    "Built by Player {n} in phase {phase}, under the {district} Roads Act, and kept up since.",
    "Toll of {n} Crystals waived until phase {phase}; the keeper of {district} has the details.",
    "''Flooded'' in phase {phase} and drained {n} days later, at the cost of the {district} guild.",
    "Moved here in phase {phase} by [[Cycle 15/Proposal Drafting#{district}|the {district} plan]].",
)


def generate(scale: int) -> tuple[str, str]:
    """The ruleset and gamestate of the example with `scale - 1` districts more, always the same."""
    ruleset, gamestate = (
        (EXAMPLE / f"{name}.wiki").read_text(encoding="utf-8") for name in ("ruleset", "gamestate")
    )
    if scale == 1:
        return ruleset, gamestate
    names = ("".join(parts).title() for parts in product(_SYLLABLES, repeat=3))
    districts = [_District(number, next(names), scale - 1) for number in range(scale - 1)]
    rules = "".join(district.rules() for district in districts)
    players = "".join(district.player() for district in districts)
    rows = "".join(district.rows() for district in districts)
    ruleset = _before(ruleset, "[[Category:", rules)
    gamestate = _before(gamestate, "|}\n\n== Board ==", players)
    gamestate = _before(gamestate, "|}\n\n[[Category:", rows)
    return ruleset, _before(gamestate, "}\n|Start;", f", {_FIRST_ID}")


def _before(page: str, landmark: str, addition: str) -> str:
    at = page.index(landmark)
    return page[:at] + addition + page[at:]


class _District:
    """As many rules as the example has, and a ring of spaces that leads on to the next."""

    def __init__(self, number: int, name: str, of: int) -> None:
        self._random = Random(number)
        self._name = name
        first = _FIRST_ID + number * SPACES_PER_DISTRICT
        self._ids = range(first, first + SPACES_PER_DISTRICT)
        self._exit = self._ids.stop if number + 1 < of else 0
        self._types = [f"{name} {terrain}" for terrain in _TERRAINS]

    def rules(self) -> str:
        name, ids = self._name, self._ids
        rules = [
            (2, name, f"Spaces {ids[0]} to {ids[-1]} are in {name}. {name} Marks are an item."),
            (3, f"{name} Terrain", self._prose()),
            *((4, type, self._definition(type)) for type in self._types),
            (3, f"{name} Wilds", self._category()),
            (3, f"{name} Wares", self._table()),
            (3, f"{name} Customs", self._prose()),
            *((4, f"{name} {topic}", self._prose()) for topic in _TOPICS),
        ]
        return "".join(f"{'=' * n} {title} {'=' * n}\n{text}\n\n" for n, title, text in rules)

    def player(self) -> str:
        location, crystals = self._random.choice(self._ids), self._random.randrange(10)
        return f"|-\n| Player {self._name} || {location} || {crystals} || Summoning Whistle\n"

    def rows(self) -> str:
        random, rows = self._random, []
        # Each type is used at least once, and none is where the way in from the last district is.
        types = ["Blank", *self._types]
        choices = [*self._types, *["Blank"] * 8, "Crystal", "Hazard", f"{self._name} Wilds"]
        types += random.choices(choices, k=len(self._ids) - len(types))
        for id, type in zip(self._ids, types, strict=True):
            successors = {id + 1} if id + 1 in self._ids else {self._ids[0], self._exit}
            successors.update(random.sample(self._ids, random.choice([0, 0, 0, 0, 1, 2])))
            notes = [self._filled(random.choice(_NOTES))] if random.random() < 0.78 else []
            if type.endswith(("Hazard", "Wilds")):
                member = "Geyser" if type == "Hazard" else self._types[0]
                notes.insert(0, f"Pseudo-type: {random.choice(['Blank', member])}")
            listed = ", ".join(map(str, sorted(successors)))
            rows.append(f"|-\n|{id}\n|{type}\n|{{{listed}}}\n|{'; '.join(notes) or ' -'}\n")
        return "".join(rows)

    def _definition(self, type: str) -> str:
        return f'"{type}" is a type of space. {self._filled(self._random.choice(_EFFECTS), type)}'

    def _category(self) -> str:
        members = "".join(f"\n* {type}" for type in self._types[:3])
        return f'"{self._name} Wilds" is a category of spaces. It contains these types:{members}'

    def _table(self) -> str:
        rows = (f"|-\n|{topic} Permit\n|{self._random.randint(1, 30)}\n" for topic in _TOPICS[:4])
        return f'These are for sale.\n{{| class="wikitable"\n!Name\n!Price\n{"".join(rows)}|}}'

    def _prose(self) -> str:
        return " ".join(map(self._filled, self._random.sample(_PROSE, self._random.randint(1, 3))))

    def _filled(self, text: str, type: str = "") -> str:
        return text.format(
            district=self._name,
            item=f"{self._name} Marks",
            type=type,
            n=self._random.randint(2, 9),
            phase=self._random.randint(1, 60),
            id=self._random.choice(self._ids),
        )
