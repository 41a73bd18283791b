"""Takes an enactment back, and keeps whatever has been done since."""

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.engine.ledger import Pages
from wikicompile.language.wording import listed, quoted
from wikicompile.wikitext.inline import name_key
from wikicompile.workflow import journal
from wikicompile.workflow.keeper import Keeper, carry_out, catch_up
from wikicompile.workflow.log import Edit, Record, moment
from wikicompile.workflow.patch import Conflict, inverse, patched, unpacked
from wikicompile.workflow.plan import Plan, Step, move_of
from wikicompile.workflow.session import Session

_BY_HAND = "Or revert it by hand, and tell the log with undo --record-only."


def undo(session: Session, keeper: Keeper, name: str, *, record_only: bool = False) -> Plan:
    """With `record_only`, the keeper has reverted the pages by hand."""
    compiler = session.compiler
    if (unfinished := session.log.unfinished) and name_key(unfinished.name) == name_key(name):
        keeper.confirm(f"A run was cut short in the middle of {quoted(name)}. Withdraw it?")
        with session.store.transaction():
            why = f"{session.keeper()} called it off"
            journal.withdraw(session, unfinished, why, keep_edits=record_only)
        session.saved.append(Record("undo", unfinished.name))
        return Plan(session, compiler.pages)
    catch_up(session, keeper)
    target = _target(session, name)
    later = session.log.standing[session.log.standing.index(target) + 1 :]
    after = compiler.pages if record_only else _without(session, target, later)
    sections = session.proposals.named(target.name) if target.digest else []
    filed = [
        each for shelf in ("enacted", "implemented") for each in sections if each.shelf == shelf
    ]
    move = move_of(filed[-1], "reverted") if filed else None
    record = Record("undo", target.name, move=move, undoes=target.id)
    remark = f"Takes back the entry of {moment(target.time)}" + ", by hand" * record_only + "."
    plan = Plan(session, after, (), [Step(record, compiler.pages, after, (remark,))])
    if broken := [each.diagnostic for each in plan.findings if _is_breakage(each.diagnostic)]:
        message = f"the game has come to depend on {quoted(target.name)}; without it:"
        hint = f"Undo what depends on it first. {_BY_HAND}"
        causes = (each._replace(severity="note", hint="") for each in broken)
        raise Failure(Diagnostic("undo-conflict", message, hint), *causes)
    return carry_out(session, keeper, plan)


def _target(session: Session, name: str) -> Record:
    log = session.log
    of_kind = (each for each in reversed(log.standing) if each.kind == name.lower())
    if found := log.latest(name) or log.latest(f"Phase {name}") or next(of_kind, None):
        return found
    names = listed(quoted(each.name) for each in reversed(log.standing))
    message = f"the log has no {quoted(name)} that still stands"
    raise Failure(Diagnostic("not-in-log", message, f"It has {names}." if names else ""))


def _without(session: Session, target: Record, later: list[Record]) -> Pages:
    name = quoted(target.name)
    if target.kind == "record":
        message = f"{name} was applied by hand, so the log does not know what it changed"
        raise Failure(Diagnostic("undo-conflict", message, _BY_HAND.replace("Or r", "R")))
    key = name_key(target.name)
    if dependants := [each for each in later if key in map(name_key, each.consulted)]:
        message = f"{listed(quoted(each.name) for each in dependants)} came about because of {name}"
        raise Failure(Diagnostic("undo-conflict", message, f"Undo that first. {_BY_HAND}"))
    texts = {edit.role: _reverted(session, name, edit, later) for edit in target.edits}
    ruleset, gamestate = session.compiler.pages
    return Pages(texts.get("ruleset", ruleset), texts.get("gamestate", gamestate))


def _reverted(session: Session, name: str, edit: Edit, later: list[Record]) -> str:
    page = session.pages[edit.role]
    try:
        return patched(page.text or "", inverse(unpacked(edit.patch)))
    except Conflict as conflict:
        culprits = [each.name for each in later if _touches(each, edit, conflict.key)]
        by = f", by {listed(map(quoted, culprits))}" if culprits else ""
        message = f"{name} cannot be undone: {conflict.place} has been changed since{by}"
        hint = f"Take that change back first. {_BY_HAND}"
        raise Failure(Diagnostic("undo-conflict", message, hint, page=page.title)) from None


def _touches(record: Record, edit: Edit, key: str) -> bool:
    patches = (unpacked(each.patch) for each in record.edits if each.role == edit.role)
    return any(change.key == key for patch in patches for change in patch)


def _is_breakage(finding: Diagnostic) -> bool:
    return finding.severity == "error" or finding.code == "dangling-reference"
