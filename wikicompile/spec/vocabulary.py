"""The words that cannot be part of a thing's name, since they say something about it."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These bring in a condition, an exception or another clause.
CONJUNCTIONS = _words(
    "after although and because before but by during except for if instead not only or per"
    " provided since though unless until when whenever whereas while whilst"
)
# A sentence that starts with one of these does not start with a name.
FUNCTION_WORDS = CONJUNCTIONS | _words(
    "again all allegedly also always another any apparently are as at both can certain currently"
    " each either equal equals eventually every few formerly from generally has have henceforth"
    " however hypothetically in initially is it its many may maybe most neither never no none"
    " normally nothing now occasionally often on once originally other otherwise our perhaps"
    " possibly previously probably rarely several some someday sometimes soon such supposedly"
    " temporarily that their then there these they this those today tomorrow twice typically"
    " usually where which who whose with within without your"
)
NUMBER_WORDS = _words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
    " hundred hundreds thousand thousands million millions billion billions trillion dozen dozens"
    " half halves third thirds quarter quarters pair pairs percent"
)
# These change an amount, or say where, when or for whom it holds.
QUALIFIERS = _words(
    "a about above across additional against ago ahead almost along already altogether among an"
    " anyway anywhere apiece apart around aside away back backward backwards behind below beneath"
    " beside besides between beyond could divided double doubled down elsewhere else even ever"
    " excluding extra fewer forever forward forwards further greater here higher including inside"
    " into just later least left less lower might minus more multiplied must near nearly negative"
    " next nor off onto out outside over overall plus random same shall should so still than the"
    " thereafter through throughout thrice till times to together too tops toward towards triple"
    " under up upon versus via was were will would yet"
    " according depending notwithstanding overnight pending regardless"
)
# Nouns that end as an adverb or a participle does.
_NOUNS = _words(
    "ally anomaly assembly belly butterfly family firefly fly folly holly jelly lily melancholy"
    " monopoly rally reply supply tally bed sled shed"
)


def is_adverb(word: str) -> bool:
    return word.endswith("ly") and word not in _NOUNS


def is_participle(word: str) -> bool:
    is_regular = word.endswith("ed") and not word.endswith("eed") and word not in _NOUNS
    return is_regular or word in ("hidden", "taken", "given", "spent", "held", "lost", "remaining")


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))
