from tests.support.events import someone
from tournaments.views.event_form import EventForm


def test_the_scoring_choice_says_what_each_way_rewards(sent):
    field = EventForm(reader=someone("Asha"))["scoring"].as_field_group()
    assert "Points by place rewards getting away early" in field
    assert "Fewest losses rewards only not being the last one left" in field
