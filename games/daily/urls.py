from datetime import date

from django.urls import path, register_converter

from games.daily import views


class _DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(_DayConverter, "day")

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/past/", views.past_days, name="daily_past"),
    path("daily/<day:day>/", views.day_page, name="daily_day"),
    path("daily/<day:day>/play/", views.play, name="daily_play"),
]
