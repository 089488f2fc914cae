from hypothesis import given
from hypothesis import strategies as st

from games.bots.roster import VERSIONS
from games.ratings import matching, skill
from games.ratings.matching import Seeker

queues = st.lists(st.tuples(st.integers(800, 2200), st.integers(0, 120)), max_size=30).map(
    lambda rows: [Seeker(number, *row) for number, row in enumerate(rows)]
)


@given(queues)
def test_nobody_is_seated_twice_or_beyond_their_reach(seekers):
    tables = list(matching.full_tables(seekers))
    seated = [seeker for table in tables for seeker in table]
    assert len(set(seated)) == len(seated) == 4 * len(tables)
    for table in tables:
        points = [seeker.points for seeker in table]
        assert all(max(points) - min(points) <= seeker.reach for seeker in table)


@given(queues)
def test_given_time_everyone_who_can_be_is_seated(seekers):
    patient = [seeker._replace(waited_seconds=100) for seeker in seekers]
    assert len(list(matching.full_tables(patient))) == len(seekers) // 4


def test_close_ratings_sit_together_and_the_range_widens_with_time():
    def tables(points, waited):
        seekers = [Seeker(number, each, waited) for number, each in enumerate(points)]
        return [sorted(s.points for s in table) for table in matching.full_tables(seekers)]

    mixed = [1500, 1900, 1510, 1910, 1520, 1920, 1530, 1930]
    assert tables(mixed, 60) == [[1500, 1510, 1520, 1530], [1900, 1910, 1920, 1930]]
    assert tables(mixed[:4], 0) == []
    assert tables(mixed[:4], 20) == [[1500, 1510, 1900, 1910]]


def test_every_bot_is_anchored_and_the_nearest_are_chosen():
    assert set(skill.ANCHORS) == set(VERSIONS)
    assert sorted(skill.ANCHORS, key=skill.ANCHORS.get)[-3:] == ["steady", "strong", "expert"]
    assert skill.bots_near(2500, 3) == ["expert", "strong", "expert"]
    assert skill.bots_near(1000, 1) == ["random"]
