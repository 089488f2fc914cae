from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.shortcuts import render


def needs_the_operator(cause: str, status: int = 503) -> Exception:
    """Raise it to end the request with a page that names what the operator must mend."""
    page = render(context.request, "errors/refused.html", {"refusal": cause}, status=status)
    error: Exception = ImmediateHttpResponse(page)
    return error
