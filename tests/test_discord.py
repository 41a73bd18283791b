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


@pytest.mark.parametrize(
    ("payload", "lands"),
    [
        ("> 0. Wait\n> 1. Roll", "0. Wait<br>\n1. Roll"),
        (
            "> - 5 coins for a leak\n> + 5 coins for a catch",
            "* 5 coins for a leak\n+ 5 coins for a catch",
        ),
        ("> 1. Wait\n>\n> 2. Roll", "1. Wait\n\n2. Roll"),
        ("> Cost: 3\n> Speed: 2", "Cost: 3<br>\nSpeed: 2"),
        ("> :gem: is a prize.", "&#58;gem: is a prize."),
        ("> See [Speed](2).", "See [Speed](2)."),
        ("> **Cost:**3", "'''Cost:'''3"),
        ("> Win a <:gem:123456789012345678>.", "Win a :gem:."),
    ],
)
def test_a_message_lands_as_discord_showed_it(payload, lands):
    assert boats(CREATE + payload) == lands


@pytest.mark.parametrize("oddity", ["<@123456789012345678>", "<#123456789012345678>", "||secret||"])
def test_what_has_no_form_on_the_wiki_blocks(oddity):
    result = wikicompile.enact([f"{CREATE}> Ask {oddity}."], ruleset=RULESET, discord=True)
    assert [each.code for each in result.diagnostics] == ["markdown"]


def test_a_fence_does_not_end_a_quote_of_the_rest():
    assert "Nobody swims." in boats(f"{CREATE}>>> To board, say ```ahoy```\nNobody swims.")


def test_a_second_message_is_read_by_itself():
    header = "Alice — 01/07/2024 6:01 PM"
    message = f"{header}\n{CREATE}>>> Boats float.\n{header}\nRename **Moving** to **Rowing**."
    result = wikicompile.enact([message], ruleset=RULESET, discord=True)
    assert result.ruleset == RULESET.replace("Moving", "Rowing") + "\n== Boats ==\nBoats float.\n"


def test_a_line_after_a_list_is_no_part_of_its_last_item():
    ruleset = "== Chores ==\n* Fish\n\n== Tools ==\nRope.\n"
    message = "Add to the list in **Chores**:\n- Dig\nrepeal **Tools**"
    result = wikicompile.enact([message], ruleset=ruleset, discord=True)
    assert result.ruleset == "== Chores ==\n* Fish\n* Dig\n"
