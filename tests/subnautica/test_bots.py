"""The bots finish games, use the whole game, and respond to its rules."""

from collections import Counter

import explorer as rx
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import Table, play_out
from explorer.games.subnautica.bestiary import SWARM, bestiary
from explorer.games.subnautica.bots import BOTS
from explorer.games.subnautica.fighting import powers_used
from explorer.games.subnautica.orders import Command
from explorer.games.subnautica.tables import CREATURES
from tests.helpers import Scripted, finished_tables, watch
from tests.subnautica.positions import A, B, C, give, position, stack

RULES = rx.rules("subnautica")
POWERS = {
    "biter swarm", "blighter swarm", "blood cave crawler swarm", "cave crawler swarm",
    "stalker bonus against stalkers", "sandshark ambush", "bleeder healing",
    "boneshark resistance to stalkers", "boneshark resistance to sandsharks",
    "boneshark resistance to bleeders", "crabsquid bonus against ampeels",
    "crabsquid resistance to ampeels", "ampeel bonus against bonesharks",
    "ampeel bonus against sandsharks",
}  # fmt: skip


def test_balanced_bots_end_their_games_and_use_every_species_and_power():
    heard, ended = {"recruited": [], "battle": [], "jumped": [], "pulled": []}, 0
    for number in range(100):
        table = Table(RULES, seat_players(RULES, checked_players(RULES, 4), 1, number))
        for kind in heard:
            watch(table, [kind], lambda _, event: heard[event.kind].append(event))
        ended += play_out(table).core.outcome == "conquest"
    assert ended >= 95 and heard["jumped"] and heard["pulled"]
    assert {each[1] for event in heard["recruited"] for each in event.placements} == {*CREATURES}
    fights = {event.before for event in heard["battle"]}
    told = {power for sides in fights for power in powers_used(RULES, *sides)}
    # A blighter swarm's strike of 1 lands last, and nearly always on the dead, so it goes untold.
    strikes = bestiary(RULES).strikes
    assert any(("blighter", 1, SWARM) in strikes(party, True) for party, _ in fights)
    assert told | {"blighter swarm"} == POWERS


def drafts(rules):
    """For each of some games, the tiles drafted by (seat, biome)."""
    for seed in range(10):
        table = Scripted(rules, seed=seed)
        owners = table.subnautica.owner.items()
        yield Counter((seat, table.board.region_of[tile]) for tile, seat in owners if seat >= 0)


def test_bots_contest_blood_kelp():
    for picks in drafts(RULES):
        assert sum(biome == "Blood Kelp" for _, biome in picks) >= 2


def test_bots_draft_where_the_rules_put_the_yield():
    def in_crash_zone(rules):
        return sum(picks[seat, "Crash Zone"] for picks in drafts(rules) for seat in range(4))

    assert in_crash_zone(RULES) == 0
    assert in_crash_zone(RULES.tweak(crash_zone_tiles_per_reaper=1)) > 40


def test_balanced_beats_random():
    games = finished_tables(RULES, 5, ["random", "balanced"])
    assert [table.core.winners for table, _ in games] == [(1,)] * 5


def test_cautious_bots_finish_their_games_and_lose_far_fewer_creatures_in_each_attack():
    def losses(bot):
        rules, lost = RULES.tweak(max_rounds=60), []
        for number in range(4):
            table = Table(rules, seat_players(rules, checked_players(rules, [bot] * 4), 1, number))
            watch(table, ["battle"], lambda _, event: lost.append(event.attacker_losses))
            assert play_out(table).core.outcome == "conquest"
        return sum(lost) / len(lost)

    assert losses("cautious") < losses("balanced") / 3


def orders_of(table):
    bot, orders = table.bots[0], []
    while order := bot.answer(table, table.bind(0, Command())):
        orders.append(order[:3])
        give(table, order)
    return orders


def test_a_bot_attacks_only_while_the_rules_make_it_pay():
    def attacks(**params):
        ring = dict.fromkeys(position().board.neighbors[A], stack(reaper=3))
        table = position({A: stack(reaper=2)}, ring | {B: stack(stalker=1)}, **params)
        return orders_of(table)

    assert attacks() == [("attack", A, B)]
    assert attacks(stalker_hp=30, stalker_damage=20) == []


def test_a_bot_pulls_prey_from_a_stack_and_kills_it():
    table = position({A: stack(reaper=2)}, {C: stack(stalker=6)})
    assert orders_of(table) == [("pull", A, C), ("attack", A, B)]
    assert (table.subnautica.owner[B], table.subnautica.stacks[C]) == (0, stack(stalker=5))


def test_aggression_chooses_between_an_enemys_tile_and_a_free_one():
    def first_order(aggression):
        table = position({A: stack(ampeel=2)}, {B: stack(biter=1)})
        table.bots[0].settings = BOTS["balanced"].make({"aggression": aggression}).settings
        return orders_of(table)[0][0]

    assert (first_order(0.2), first_order(10)) == ("move", "attack")
