"""Takes an enactment back, and keeps whatever has been done since."""

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.engine.ledger import Pages
from wikicompile.history.patch import Conflict, unpacked
from wikicompile.language.wording import listed, quoted
from wikicompile.wikitext.blocks import blocks, lists
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.tables import tables
from wikicompile.workflow import journal, reference, replay
from wikicompile.workflow.journal.trail import strays
from wikicompile.workflow.keeper import Keeper, carry_out, catch_up
from wikicompile.workflow.log import Record, moment, text_hash
from wikicompile.workflow.plan import Plan, Step, log_only, move_of
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import digest_of

_BY_HAND = "Or revert it by hand, and tell the log with undo --record-only."


def undo(session: Session, keeper: Keeper, name: str, *, record_only: bool = False) -> Plan:
    """With `record_only`, the keeper has reverted the pages by hand."""
    compiler = session.compiler
    if _end_unfinished(session, keeper, name, record_only):
        reference.update(session)
        return Plan(session, compiler.pages)
    if record_only and any(name == f"revision {s.revision.revision}" for s in strays(session)):
        step = log_only(session, Record("settle", name))
        return carry_out(session, keeper, Plan(session, compiler.pages, (), [step]))
    catch_up(session, keeper)
    target = _target(session, name)
    later = session.log.standing[session.log.standing.index(target) + 1 :]
    after = compiler.pages if record_only else _without(session, target, later)
    sections = session.proposals.named(target.name) if target.digest else []
    filed = [each for each in sections if each.shelf == "implemented"]
    filed = [each for each in filed if digest_of(each) == target.digest] or [
        each for each in filed if each in session.proposals.on("implemented")
    ]
    filed += (e for e in sections if e.shelf == "enacted" and digest_of(e) == target.digest)
    move = move_of(filed[-1], "reverted") if filed else None
    record = Record("undo", target.name, move=move, undoes=target.id)
    remark = f"Takes back the entry of {moment(target.time)}" + ", by hand" * record_only + "."
    todos = () if record_only else _done_by_hand(target)
    plan = Plan(session, after, (), [Step(record, compiler.pages, after, (remark,), todos)])
    if broken := [each.diagnostic for each in plan.findings if _is_breakage(each.diagnostic)]:
        message = f"the game has come to depend on {quoted(target.name)}; without it:"
        hint = f"Undo what depends on it first. {_BY_HAND}"
        causes = (each._replace(severity="note", hint="") for each in broken)
        raise Failure(Diagnostic("undo-conflict", message, hint), *causes)
    if not record_only:
        _refuse_unless_replayed(session, target, later)
    return carry_out(session, keeper, plan)


def _end_unfinished(session: Session, keeper: Keeper, name: str, by_hand: bool) -> bool:
    """Whether the name is that of a change which was cut short, and which is now seen to."""
    record = session.log.unfinished
    if record is None or record.kind == "file":
        return False
    undone = session.log.get(record.undoes)
    if not _is_called(undone or record, name):
        return False
    if undone is None:
        pages = session.compiler.pages
        if todos := _done_by_hand(record) * (not by_hand):
            keeper.review(Plan(session, pages, (), [Step(record, pages, pages, (), todos)]))
        keeper.confirm(f"A run was cut short in the middle of {quoted(record.name)}. Withdraw it?")
        journal.call_off(session, record, by_hand=by_hand)
    elif by_hand:
        keeper.confirm(f"Log {quoted(record.name)} as undone by hand?")
        journal.finish_by_hand(session, record)
    else:
        catch_up(session, keeper)
        return undone not in session.log.standing
    session.saved.append(Record("undo", record.name))
    return True


def _is_called(record: Record, name: str) -> bool:
    is_by_kind = record.kind in ("phase", "escape") and record.kind == name.lower()
    return is_by_kind or name_key(record.name) in (name_key(name), name_key(f"Phase {name}"))


def _target(session: Session, name: str) -> Record:
    log = session.log
    if found := log.latest(name) or log.latest(f"Phase {name}"):
        return found
    found = next((each for each in reversed(log.standing) if _is_called(each, name)), None)
    since = log.records[log.records.index(found) :] if found else ()
    undone = map(log.taken_back_by, since)
    if found and (last := next((r for r in undone if r and r.kind == found.kind), None)):
        message = f"the latest {found.kind}, {quoted(last.name)}, has been undone already"
        raise Failure(Diagnostic("not-in-log", message, f"To go on, name {quoted(found.name)}."))
    if found:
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
    try:
        after = replay.without(session.compiler.pages, target)
    except Conflict as conflict:
        culprits = [each.name for each in later if _touches(each, conflict.key)]
        by = f", by {listed(map(quoted, culprits))}" if culprits else ""
        message = f"{name} cannot be undone: {conflict.place} has been changed since{by}"
        hint = f"Take that change back first. {_BY_HAND}"
        raise Failure(Diagnostic("undo-conflict", message, hint)) from None
    for was, now in zip(session.compiler.pages, after, strict=True):
        if _is_edited_since(session, target) and _misfits(now or "") > _misfits(was or ""):
            message = f"without {name}, a later edit would leave a short row or a repeated item"
            raise Failure(Diagnostic("undo-conflict", message, f"Take that edit back. {_BY_HAND}"))
    return after


def _is_edited_since(session: Session, target: Record) -> bool:
    return any(text_hash(session.pages[edit.role].text) != edit.result for edit in target.edits)


def _misfits(page: str) -> int:
    """Rows that lack a column, and items that their list has twice."""
    ragged = (len(row.cells) != len(t.columns) for t in tables(page) for row in t.records)
    items = ([item.span.of(page) for item in run] for run in lists(blocks(page)))
    return sum(ragged) + sum(len(each) - len(set(each)) for each in items)


def _refuse_unless_replayed(session: Session, target: Record, later: list[Record]) -> None:
    for record, verdict in replay.verdicts(session, target, later):
        name, other = quoted(target.name), quoted(record.name)
        if verdict == "differs":
            message = f"without {name}, {other} would have done something else"
            raise Failure(Diagnostic("undo-conflict", message, f"Undo that first. {_BY_HAND}"))
        if verdict == "unknown":
            message = f"{other} cannot be run again, to see whether it relied on {name}"
            session.note(Diagnostic("undo-conflict", message, "Check that it did not.", "warning"))


def _done_by_hand(record: Record) -> tuple[str, ...]:
    sentences = (
        each["sentence"] for each in record.rulings if each["verdict"] in ("manual", "done")
    )
    return tuple(
        f"Take back by hand, if it was done: {sentence}" for sentence in (*sentences, *record.todos)
    )


def _touches(record: Record, key: str) -> bool:
    return any(change.key == key for edit in record.edits for change in unpacked(edit.patch))


def _is_breakage(finding: Diagnostic) -> bool:
    return finding.severity == "error" or finding.code == "dangling-reference"
