"""What Discord fills in for a reader: mentions, custom emoji, commands and timestamps."""

import re
from datetime import UTC, datetime, timedelta

MENTION = re.compile(
    r"<(?:(?:@[!&]?|#)[0-9]++|id:[a-z-]++"
    r"|a?(?P<emoji>:\w++:)[0-9]++"
    r"|(?P<command>/[\w-]++(?: [\w-]++){0,2}):[0-9]++"
    r"|t:(?P<seconds>-?[0-9]{1,17})(?::(?P<format>[tTdDfFsSR]))?)>"
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def plain_form(mention: re.Match[str]) -> str | None:
    """None where only Discord knows what it showed, as with a time of day in the reader's zone."""
    if mention["seconds"] and mention["format"] not in ("R", "t", "T"):
        return _date(int(mention["seconds"]), with_time=mention["format"] not in ("d", "D"))
    return mention["emoji"] or mention["command"]


def _date(seconds: int, *, with_time: bool) -> str | None:
    try:
        moment = _EPOCH + timedelta(seconds=seconds)
    except OverflowError:
        return None
    date = f"{moment.day} {moment:%B} {moment.year}"
    time = moment.time().isoformat("seconds" if moment.second else "minutes")
    return f"{date} {time} UTC" if with_time else date
