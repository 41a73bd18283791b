"""What each way in which a wiki can say no means to a keeper, and which exit status it gets."""

from wikicompile.diagnostics import Code, Diagnostic, Failure, Misuse, TryAgain

CREDENTIALS = "Set WIKICOMPILE_USERNAME and WIKICOMPILE_PASSWORD from Special:BotPasswords."
_LATER = "Try again later."

# The API's error codes, and then how to fail, our code, the message and the hint.
_REFUSALS: dict[str, tuple[type[Failure], Code, str, str]] = {
    "readapidenied": (Misuse, "login-needed", "this account may not read the wiki", CREDENTIALS),
    "assertuserfailed assertnameduserfailed badtoken notloggedin mustbeloggedin": (
        TryAgain,
        "login-expired",
        "the login has expired, and a new one did not last either",
        "Nothing was saved anonymously.",
    ),
    "protectedpage protectedtitle protectednamespace protectednamespace-interface"
    " cascadeprotected": (
        Misuse,
        "protected",
        "{subject} is protected against this account",
        "An administrator's bot password needs the grant “Edit protected pages”.",
    ),
    "permissiondenied writeapidenied cantcreate noedit blocked autoblocked confirmemail": (
        Misuse,
        "protected",
        "this account may not edit {subject}",
        "Check the bot password's grants, and that the account is not blocked.",
    ),
    "captcha": (
        Misuse,
        "captcha",
        "the wiki asks for a CAPTCHA before it saves {subject}",
        "Ask an administrator to give the account the right “skipcaptcha”.",
    ),
    "abusefilter-disallowed abusefilter-warning spamblacklist spamdetected": (
        Failure,
        "abuse-filter",
        "an abuse filter refuses the edit to {subject}",
        "Ask an administrator to exempt the account.",
    ),
    "contenttoobig": (
        Failure,
        "too-big",
        "{subject} would be too big for the wiki",
        "Split the page, or have $wgMaxArticleSize raised.",
    ),
    "readonly": (TryAgain, "read-only", "the wiki is read-only for now", _LATER),
    "maxlag": (TryAgain, "maxlag", "the wiki's database lags (maxlag)", _LATER),
    "ratelimited": (TryAgain, "rate-limited", "the wiki's rate limit holds us back", _LATER),
}


def refusal(api_code: str, subject: str, detail: str = "") -> Failure:
    known = (each for codes, each in _REFUSALS.items() if api_code in codes.split())
    kind, code, message, hint = next(known, (TryAgain, "wiki-error", "", _LATER))
    message = message.format(subject=subject) or f"the wiki answers {api_code} about {subject}"
    detail = " ".join(detail.split())[:300]
    return kind(Diagnostic(code, f"{message}: {detail}" if detail else message, hint))
