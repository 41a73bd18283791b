import pytest

import wikicompile

RULESET = "== Moving ==\nPlayers roll 1d6.\n"
CREATE = "Create a rule called **Boats** with the text:\n"


def boats(message):
    result = wikicompile.enact([message], ruleset=RULESET, discord=True)
    assert result.diagnostics == []
    return result.ruleset.removeprefix(RULESET + "\n== Boats ==\n").rstrip("\n")


@pytest.mark.parametrize(
    ("payload", "lands"),
    [
        ("> A **Boat** is *not* a ~~car~~.", "A '''Boat''' is ''not'' a <s>car</s>."),
        ("> Boats float on\n> the water.", "Boats float on\nthe water."),
        ("> Boats **float on\n> the** water.", "Boats '''float on'''\n'''the''' water."),
        (">>> Boats float.\n\nThey sink too.", "Boats float.\n\nThey sink too."),
        ("> Boats:\n> - Raft\n>   - Small\n> - Yacht", "Boats:\n* Raft\n** Small\n* Yacht"),
        ("> Boats:\n> 1. Raft\n> 2. Yacht", "Boats:\n# Raft\n# Yacht"),
        ("```\nBoats float.\n```", "Boats float."),
        ("> Say `{{ahoy}}`.", "Say <code>&#123;&#123;ahoy&#125;&#125;</code>."),
        ("> See [maps](https://example.org/a).", "See [https://example.org/a maps]."),
        ("> A boat costs 2 * 3 * 4.", "A boat costs 2 * 3 * 4."),
    ],
)
def test_what_lands_looks_as_the_message_did(payload, lands):
    assert boats(CREATE + payload) == lands


@pytest.mark.parametrize("markup", ["[[Port]]", "{{Port}}", "<b>", "~~~~", "''a''", "__TOC__"])
def test_wikitext_in_a_message_stays_text(markup):
    assert markup not in boats(f"{CREATE}> Say {markup} aloud.")


def test_a_wrapped_instruction_is_one_sentence():
    message = '# Dice\nIn the rule **Moving**, replace\n"roll\n1d6" with "roll 2d4".'
    result = wikicompile.enact([message], ruleset=RULESET, discord=True)
    assert result.ruleset == RULESET.replace("1d6", "2d4")


def test_markdown_in_wikitext_blocks_with_the_hint():
    result = wikicompile.enact(['Append "Roll **twice**." to Moving.'], ruleset=RULESET)
    (diagnostic,) = result.diagnostics
    assert diagnostic.code == "markdown"
    assert "--discord" in diagnostic.hint
