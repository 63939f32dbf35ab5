"""Old games depend on these orders. They were computed with sha256sum and sort."""

import pytest

from games.engine import InvalidDealError, commitment, get_variant, play
from games.engine.cards import PACK
from games.engine.shuffle import check_seed, order, random_seed

SEED_1 = (
    "AS 6S KS 7S TS 2S 8S 6D 3S 2H TD 5D 7H 4C KD 9D 6C 4S JD 7C 3H 4D KH 6H AD 8D "
    "9S 4H 5C AH 5H 9C 9H 2D 3D QH 3C KC AC 5S QS 7D 8H 2C TC QC JC TH JS JH 8C QD"
)
SEED_WITH_CAPITALS = (
    "4H 3C 3S 8C 7S KS 5H 7H 9C 6H 9D 5D AD AH 9S JH 2H KD 2D JS TH QS 7C TC QH KC "
    "QC 7D TS 4D 3D 8H 4S 6C TD AC 5C 3H JD 5S QD 9H 6S 2C 2S AS 8S JC KH 8D 4C 6D"
)
FIRST_RESHUFFLE_OF_SEED_1 = (
    "2S 6S 4S 9D AH 6H 3D 2C 4H 2H 7H 9S 4D QH AS 8C 5C 7D JD 8H 5S 6D QD 7S 5D QS "
    "KD AD JH JC 9H 3S 3C TH 6C KH QC TC TD AC TS 7C 3H 8D 5H KS JS 4C 9C 8S 2D KC"
)


@pytest.mark.parametrize("slug", ["klondike", "addiction"])
@pytest.mark.parametrize(("seed", "deck"), [("1", SEED_1), ("Even_hand-7", SEED_WITH_CAPITALS)])
def test_a_seed_always_deals_the_same_deck(slug, seed, deck):
    assert " ".join(get_variant(slug).shuffle(seed)) == deck


def test_an_order_does_not_depend_on_how_the_cards_came():
    assert " ".join(order("1", "reshuffle1", reversed(PACK))) == FIRST_RESHUFFLE_OF_SEED_1


def test_a_reshuffle_with_no_runs_follows_the_pinned_order():
    rows = play("addiction", seed="1", actions="reshuffle").board["rows"]
    assert [row[0] for row in rows] == [None] * 4
    assert [card for row in rows for card in row[1:]] == [
        card for card in FIRST_RESHUFFLE_OF_SEED_1.split() if card[0] != "A"
    ]


def test_a_commitment_is_the_hash_of_the_seed():
    assert commitment("1") == "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"


def test_random_seeds_are_128_bits_and_differ():
    seeds = {check_seed(random_seed()) for _ in range(50)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 50


@pytest.mark.parametrize("seed", ["", "a b", "x" * 65, "é", "1\n", "١"])
def test_a_malformed_seed_is_refused(seed):
    with pytest.raises(InvalidDealError, match="A seed is 1 to 64 letters"):
        play("klondike", seed=seed)


def test_a_wrong_deck_is_refused_with_the_cards_at_fault():
    with pytest.raises(InvalidDealError, match="missing: QD; extra: AS"):
        play("klondike", deck=SEED_1.replace("QD", "AS"))
