from django.http import HttpRequest

from accounts.names import tidy

MAX_SEARCH_LENGTH = 60


def searched_for(request: HttpRequest) -> str:
    return tidy(request.GET.get("q", "")[:MAX_SEARCH_LENGTH])
